"""Draws the keys that came after format 1: house rules, phrases, colours and credits.

They are read from the key table, so a new one is drawn as soon as it is there. Each is unset at
its simplest, so a failure keeps only its cause.
"""

from collections.abc import Callable
from contextlib import suppress
from itertools import product
from math import ceil
from typing import Any

from bedlam_rules.analysis import why_endless
from bedlam_rules.base import ThemeError
from bedlam_rules.core import far_end, finish, levels_of
from bedlam_rules.testing.draws.basics import Draw, draw_tape, number, one_in, part, pick, some
from bedlam_rules.testing.draws.values import draw_value
from bedlam_rules.theme import (
    BY_CARD,
    EXTRA,
    KEYS,
    LARGEST_HAND,
    MOST_EXTRAS,
    PHRASES,
    Flag,
    Key,
    Theme,
    nest,
)

_EXTRA_NAMES = ("Joker", "Mud", "Boost", "<i>x</i>")
_NUMBER_FORMS = ("1", "0", "2-4", "x1", "x2-4", "xx11", "xx12-14")
_USUAL_ODDS = 3
_ODDS = {
    "deck.extras": 2,  # they do the most
    "rules.advanced_level": 8,  # without it, half of the other rules do nothing
}
_TAPE_SIZE = 32  # enough for the longest value
_RESCUING_TURN_LIMIT = 12


def with_house_rules(draw: Draw, theme: Theme) -> Theme:
    """Set any mix of the later keys. Games of the result can end."""
    later_keys = [key for key in KEYS.values() if key.since > 1 or key.later_values]
    for key in sorted(later_keys, key=lambda key: key.dotted in BY_CARD):  # once cards are known
        theme = part(draw, _maybe_with, key, theme)
    games = product({theme.players.min, theme.players.max}, levels_of(theme))
    if any(why_endless(theme, players, level) for players, level in games):
        return theme.replace(rules={"turn_limit": _RESCUING_TURN_LIMIT})
    return theme


def _maybe_with(draw: Draw, key: Key, theme: Theme) -> Theme:
    if one_in(draw, _ODDS.get(key.dotted, _USUAL_ODDS)):
        value = _draw_setting(draw_tape(draw, _TAPE_SIZE), key, theme)
        with suppress(ThemeError):  # the loader knows which keys clash, so ask it
            return theme.replace(**nest({key.dotted: value}))
    return theme


def _draw_setting(draw: Draw, key: Key, theme: Theme) -> Any:
    if key.dotted in _FITTED_TO_THE_THEME:
        return _FITTED_TO_THE_THEME[key.dotted](draw, theme)
    if key.dotted in BY_CARD:
        cards = theme.cards[::-1][: number(draw, 1, len(theme.cards))]
        return {card: draw_value(draw, BY_CARD[key.dotted].item.schema()) for card in cards}
    if key.since == 1:
        return pick(draw, key.later_values)
    if isinstance(key.kind, Flag):
        return not key.default
    return draw_value(draw, key.kind.schema())


def draw_jumps(draw: Draw, theme: Theme) -> dict[int, int]:
    """Draw one to three jumps that can go together."""
    home, jumps = finish(theme), dict[int, int]()
    for _ in range(number(draw, 1, 3)):
        start = number(draw, 1, home - 1)
        least = far_end(theme) if theme.rules.keep_crown and start >= far_end(theme) else 0
        end = pick(draw, [*range(start + 1, home + 1), *range(start - 1, least - 1, -1)])
        if end not in jumps and start not in jumps.values():
            jumps[start] = end
    return jumps


def _draw_hand(draw: Draw, theme: Theme) -> int:
    least = ceil(len(theme.pictures) / theme.players.min)  # for the deck to have every picture
    return number(draw, max(least, 2), LARGEST_HAND)


def _draw_extras(draw: Draw, theme: Theme) -> list[dict[str, Any]]:
    room, extras = theme.players.min * theme.deck.hand - len(theme.pictures), []
    for name in _EXTRA_NAMES[: number(draw, 1, MOST_EXTRAS)]:
        extra = {field: draw_value(draw, kind.schema()) for field, kind in EXTRA.fields.items()}
        if count := min(extra["count"], room):
            extras.append(extra | {"name": name, "count": count})
            room -= count
    return extras


def _draw_phrases(draw: Draw, _theme: Theme) -> dict[str, object]:
    phrases: dict[str, object] = {}
    for phrase in some(draw, list(PHRASES.values()), number(draw, 1, 4)):
        text = " ".join(["<b>$$", *(f"${{{name}}}!" for name in phrase.placeholders)])
        if phrase.number:
            forms = some(draw, _NUMBER_FORMS, number(draw, 0, 3))
            phrases[phrase.name] = {form: f"{text} {form}" for form in [*forms, "other"]}
        else:
            phrases[phrase.name] = text
    return phrases


# For these keys, a value drawn from the schema alone would seldom fit the rest of the theme.
_FITTED_TO_THE_THEME: dict[str, Callable[[Draw, Theme], object]] = {
    "deck.hand": _draw_hand,
    "deck.extras": _draw_extras,
    "board.jumps": draw_jumps,
    "phrases": _draw_phrases,
}
