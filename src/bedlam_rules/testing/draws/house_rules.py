"""Draws house rules for a theme. Each is off at its simplest, so a failure keeps only its cause."""

from math import ceil

from hypothesis import strategies as st

from bedlam_rules.analysis import can_always_end
from bedlam_rules.core import far_end, finish
from bedlam_rules.testing.draws.basics import number, one_in, part, pick
from bedlam_rules.theme import LARGEST_HAND, MOST_EXTRAS, Settings, Theme

_EXTRA_NAMES = ("Joker", "Mud", "Boost", "<i>x</i>")


def with_house_rules(draw: st.DrawFn, theme: Theme) -> Theme:
    """Add any mix of the keys of format 2. Every game of the result can end."""
    settings: Settings = {"deck": part(draw, _deck, theme), "rules": part(draw, _rules)}
    if one_in(draw, 3):
        settings["board"] = {"jumps": part(draw, draw_jumps, theme)}
    if one_in(draw, 6):
        settings |= {"author": "<b>Anon</b>", "description": 'A "trial"', "language": "pl"}
        forms = {"1": "$who: 1!", "x2-4": "$who: ${count}y", "other": "$who: $count $$"}
        settings["phrases"] = {"called": forms, "won": "$who!"}
    if settings["rules"].get("overshoot", "wins") != "wins":
        settings["rules"].pop("ties", None)
    theme = theme.replace(**settings)
    return theme if can_always_end(theme) else theme.replace(rules={"turn_limit": 12})


def draw_jumps(draw: st.DrawFn, theme: Theme) -> dict[int, int]:
    """Draw one to three jumps that can go together."""
    home, jumps = finish(theme), dict[int, int]()
    for _ in range(number(draw, 1, 3)):
        start = number(draw, 1, home - 1)
        least = far_end(theme) if theme.rules.keep_crown and start >= far_end(theme) else 0
        end = pick(draw, [*range(start + 1, home + 1), *range(start - 1, least - 1, -1)])
        if end not in jumps and start not in jumps.values():
            jumps[start] = end
    return jumps


def _deck(draw: st.DrawFn, theme: Theme) -> Settings:
    pictures, fewest = len(theme.pictures), theme.players.min
    hand = (
        number(draw, max(ceil(pictures / fewest), 2), LARGEST_HAND) if one_in(draw, 3) else pictures
    )
    room, extras = fewest * hand - pictures, []
    for name in _EXTRA_NAMES[: number(draw, 1, MOST_EXTRAS) if one_in(draw, 2) else 0]:
        if count := min(number(draw, 1, 3), room):
            move = pick(draw, [0, -2, 1, -1, 3, -50, 50])
            extras.append({"name": name, "count": count, "wild": one_in(draw, 2), "move": move})
            room -= count
    return {"hand": hand, "extras": extras}


def _rules(draw: st.DrawFn) -> Settings:
    rules: Settings = {
        "swap_limit": number(draw, 1, 4) if one_in(draw, 3) else 0,
        "alike": one_in(draw, 3),
        "overshoot": pick(draw, ["wins", "wins", "stays", "bounces"]),
        "redeal": one_in(draw, 3),
        "advanced_level": not one_in(draw, 8),
    }
    if one_in(draw, 2):
        rules["ties"] = "play_on"
    if one_in(draw, 3):
        moves = [pick(draw, [at, at + 1, -1, 0, 2 * at, 50]) for at in range(number(draw, 2, 6))]
        rules["moves"] = moves if max(moves) > 0 else [*moves, 1]
    return rules
