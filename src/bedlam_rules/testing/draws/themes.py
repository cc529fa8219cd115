"""Draws themes. Every key shrinks to its default by itself, so a failure keeps only its cause."""

from collections.abc import Collection
from typing import Any

from bedlam_rules.testing.draws.basics import Draw, draw_tape, number, one_in, part, pick, sometimes
from bedlam_rules.testing.draws.house_rules import draw_jumps, with_house_rules
from bedlam_rules.testing.draws.values import draw_value
from bedlam_rules.theme import (
    DEFAULTS,
    KEYS,
    LONGEST_NAME,
    MOST_PICTURES,
    MOST_PLAYERS,
    Flag,
    Key,
    Settings,
    Theme,
    Whole,
    nest,
)

_PLAIN_PICTURES = tuple("ABCDEFGHIJKLMNOP")
# Legal names that tend to break the code that shows, stores or parses them.
_AWKWARD = (
    "Café",
    "Palm Tree",
    "寿司",
    "🧑\u200d🚀",
    'Say "hi"',
    "back\\slash",
    "<b>&amp;",
    "[bold]$x$",
    "=1+1",
    "{0} %s",
    "it's, a.b #1",
    "null",
    "12",
    "שלום",
    "Straße",
    "W" * LONGEST_NAME,
)
_TEXT_KEYS = ("name", "timer.name", *(key for key in KEYS if key.startswith("words.")))
_RULE_KEYS = tuple(key for key in KEYS.values() if key.table == "rules" and key.since == 1)


def draw_theme(
    draw: Draw, players: int | None, needs: Collection[str | None], house_rules: bool
) -> Theme:
    """Draw a theme that ``players`` can play, with room for what the game ``needs``."""
    settings: Settings = {"name": "Plain"} | _rules(draw_tape(draw, 64))
    tape = draw_tape(draw)
    fewest, most = _player_range(tape, players)
    settings |= {"players.min": fewest, "players.max": most} | _pictures(tape)
    settings |= _board(draw_tape(draw, 20), settings["pictures"], most)
    _make_room_for(needs, settings, players or most)
    theme = Theme.from_data(nest(settings))
    if house_rules:
        return part(draw, with_house_rules, theme)
    return theme.replace(board={"jumps": draw_jumps(draw, theme)}) if "jump" in needs else theme


def _rules(draw: Draw) -> Settings:
    return {key.dotted: _rule(draw, key) for key in _RULE_KEYS} if one_in(draw, 2) else {}


def _rule(draw: Draw, key: Key) -> Any:
    value = draw_value(draw, key.kind.schema())
    if value in key.later_values:
        value = key.default
    if isinstance(key.kind, Flag):
        return key.default != value  # so that it shrinks to its default
    is_rarely_set = isinstance(key.kind, Whole) and key.name != "turn_limit"
    return sometimes(draw, 4 if is_rarely_set else 2, value, key.default)


def _player_range(draw: Draw, players: int | None) -> tuple[int, int]:
    most, usual = number(draw, 2, MOST_PLAYERS), (DEFAULTS["players.min"], DEFAULTS["players.max"])
    fewest, most = sometimes(draw, 5, (number(draw, 2, most), most), usual)
    return min(fewest, players or fewest), max(most, players or most)


def _pictures(draw: Draw) -> Settings:
    count = sometimes(draw, 4, number(draw, 3, MOST_PICTURES), 8)
    return _names(draw, count) if one_in(draw, 4) else {"pictures": _PLAIN_PICTURES[:count]}


def _names(draw: Draw, count: int) -> Settings:
    first = number(draw, 0, len(_AWKWARD) - 1)
    names = _AWKWARD[first:] + _AWKWARD[:first]
    texts = dict(zip(_TEXT_KEYS, names, strict=False)) if one_in(draw, 2) else {}
    symbols = dict(zip(names[: number(draw, 0, count)], reversed(names), strict=False))
    seconds = pick(draw, [DEFAULTS["timer.seconds"], 1, 0.25, 1e-7, 3600])
    return texts | {"pictures": names[:count], "symbols": symbols, "timer.seconds": seconds}


def _board(draw: Draw, pictures: tuple[str, ...], players: int) -> Settings:
    if not one_in(draw, 3):
        return {}
    length = number(draw, 2, 200 if one_in(draw, 8) else 14)
    if not one_in(draw, 3):
        return {"board.length": length}
    # A short pattern, repeated along the board, keeps the draws few even for 16 by 200.
    pattern = [pick(draw, pictures) for _ in range(number(draw, 1, 11))]
    lanes = min(players + number(draw, 0, 2), MOST_PLAYERS)
    return {
        "board.lanes": [
            [pattern[(lane * length + square) % len(pattern)] for square in range(length)]
            for lane in range(lanes)
        ]
    }


def _make_room_for(needs: Collection[str | None], settings: Settings, players: int) -> None:
    rules, pictures = DEFAULTS | settings, len(settings["pictures"])
    set_size = min(rules["rules.set_size"], players, pictures - 1)
    if "bonus" in needs:
        bonus_needs = min(rules["rules.bonus_needs"], players, pictures - set_size)
        settings |= {"rules.set_size": set_size, "rules.bonus_needs": bonus_needs}
    if "twist" in needs:
        settings["rules.set_size"] = set_size
        if (rules | settings)["rules.bonus_needs"] == 1:
            settings["rules.penalty_without_match"] = True
    if "moved" in needs and rules["rules.turn_limit"] == 1:
        settings["rules.turn_limit"] = 2
