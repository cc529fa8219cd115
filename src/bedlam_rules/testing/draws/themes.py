"""Draws themes. Every key shrinks to its default by itself, so a failure keeps only its cause."""

from collections.abc import Collection
from typing import Any, TypeVar

from hypothesis import strategies as st

from bedlam_rules.testing.draws.basics import draw_tape, number, one_in, part, pick
from bedlam_rules.testing.draws.house_rules import draw_jumps, with_house_rules
from bedlam_rules.theme import (
    DEFAULTS,
    KEYS,
    LONGEST_NAME,
    MOST_PICTURES,
    MOST_PLAYERS,
    Choice,
    Flag,
    Key,
    Settings,
    Theme,
    Whole,
    nest,
)

_T = TypeVar("_T")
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
    draw: st.DrawFn, players: int | None, needs: Collection[str | None], house_rules: bool
) -> Theme:
    """Draw a theme that ``players`` can play, with room for what the game ``needs``."""
    settings: Settings = {"name": "Plain"} | _rules(draw_tape(draw, 32))
    tape = draw_tape(draw)
    fewest, most = _player_range(tape, players)
    settings |= {"players.min": fewest, "players.max": most} | _pictures(tape)
    settings |= _board(draw_tape(draw, 20), settings["pictures"], most)
    _make_room_for(needs, settings, players or most)
    theme = Theme.from_data(nest(settings))
    if house_rules:
        return part(draw, with_house_rules, theme)
    return theme.replace(board={"jumps": draw_jumps(draw, theme)}) if "jump" in needs else theme


def _rules(draw: st.DrawFn) -> Settings:
    return {key.dotted: _rule(draw, key) for key in _RULE_KEYS} if one_in(draw, 2) else {}


def _rule(draw: st.DrawFn, key: Key) -> Any:
    match key.kind:
        case Flag():
            return key.default != one_in(draw, 2)
        case Choice(options):
            return pick(draw, [it for it in options if it not in key.later_values])
        case Whole(low, high):
            value = number(draw, low, high)
            value = _sometimes(draw, 4, value, low + (value - low) % 5)  # small ones bite
            return _sometimes(draw, 2 if key.name == "turn_limit" else 4, value, key.default)
    return key.default


def _sometimes(draw: st.DrawFn, odds: int, rare: _T, usual: _T) -> _T:
    """Choose between values already drawn, so that the rest of the tape reads the same."""
    return rare if one_in(draw, odds) else usual


def _player_range(draw: st.DrawFn, players: int | None) -> tuple[int, int]:
    most, usual = number(draw, 2, MOST_PLAYERS), (DEFAULTS["players.min"], DEFAULTS["players.max"])
    fewest, most = _sometimes(draw, 5, (number(draw, 2, most), most), usual)
    return min(fewest, players or fewest), max(most, players or most)


def _pictures(draw: st.DrawFn) -> Settings:
    count = _sometimes(draw, 4, number(draw, 3, MOST_PICTURES), 8)
    return _names(draw, count) if one_in(draw, 4) else {"pictures": _PLAIN_PICTURES[:count]}


def _names(draw: st.DrawFn, count: int) -> Settings:
    first = number(draw, 0, len(_AWKWARD) - 1)
    names = _AWKWARD[first:] + _AWKWARD[:first]
    texts = dict(zip(_TEXT_KEYS, names, strict=False)) if one_in(draw, 2) else {}
    symbols = dict(zip(names[: number(draw, 0, count)], reversed(names), strict=False))
    seconds = pick(draw, [DEFAULTS["timer.seconds"], 1, 0.25, 1e-7, 3600])
    return texts | {"pictures": names[:count], "symbols": symbols, "timer.seconds": seconds}


def _board(draw: st.DrawFn, pictures: tuple[str, ...], players: int) -> Settings:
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
