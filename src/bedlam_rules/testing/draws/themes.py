"""Draws themes. Every key shrinks to its default by itself, so a failure keeps only its cause."""

from collections.abc import Callable, Collection
from contextlib import suppress
from itertools import product
from math import ceil
from typing import Any

from bedlam_rules.analysis import why_endless
from bedlam_rules.base import ThemeError
from bedlam_rules.core import far_end, finish, levels_of
from bedlam_rules.testing.draws.basics import (
    Draw,
    draw_bytes,
    draw_value,
    number,
    one_in,
    part,
    pick,
    some,
    sometimes,
)
from bedlam_rules.theme import Theme
from bedlam_rules.theme.cards import LARGEST_HAND, MOST_EXTRAS, MOST_PICTURES
from bedlam_rules.theme.catalogue import PHRASES
from bedlam_rules.theme.keys import (
    BY_CARD,
    DEFAULTS,
    EXTRA,
    KEYS,
    MOST_PLAYERS,
    Key,
    Settings,
    nest,
)
from bedlam_rules.theme.rules import RULES, Rule
from bedlam_rules.theme.values import LONGEST_NAME, Flag, Whole

_EXTRA_NAMES = ("Joker", "Mud", "Boost", "<i>x</i>")
_NUMBER_FORMS = ("1", "0", "2-4", "x1", "x2-4", "xx11", "xx12-14")
_OF_PLAIN_THEMES = {  # keys, and whole tables
    *("format", "extends", "name", "pictures", "symbols"),
    *("timer", "words", "players", "board.length", "board.lanes"),
}
_USUAL_ODDS = 3
_ODDS = {
    "deck.extras": 2,  # they do the most
    "rules.advanced_level": 8,  # without it, half of the other rules do nothing
}
_BYTES_FOR_A_VALUE = 32  # enough for the longest value
_RESCUING_TURN_LIMIT = 12


def with_house_rules(draw: Draw, theme: Theme) -> Theme:
    """Set any mix of house rules, phrases, colours and credits. Games of the result can end."""
    keys = filter(_is_for_house_rules, KEYS.values())
    for key in sorted(keys, key=lambda key: key.dotted in BY_CARD):  # once cards are known
        theme = part(draw, _maybe_with, key, theme)
    games = product({theme.players.min, theme.players.max}, levels_of(theme))
    if any(why_endless(theme, players, level) for players, level in games):
        return theme.replace(rules={"turn_limit": _RESCUING_TURN_LIMIT})
    return theme


def _is_for_house_rules(key: Key) -> bool:
    """A new key is drawn as soon as it is declared, unless a plain theme draws it already."""
    if key.table == "rules":
        return RULES[key.name].is_house_rule or bool(RULES[key.name].house_values)
    return _OF_PLAIN_THEMES.isdisjoint([key.dotted, key.table])


def _maybe_with(draw: Draw, key: Key, theme: Theme) -> Theme:
    if one_in(draw, _ODDS.get(key.dotted, _USUAL_ODDS)):
        value = _draw_setting(draw_bytes(draw, _BYTES_FOR_A_VALUE), key, theme)
        with suppress(ThemeError):  # the loader knows which keys clash, so ask it
            return theme.replace(**nest({key.dotted: value}))
    return theme


def _draw_setting(draw: Draw, key: Key, theme: Theme) -> Any:
    if key.dotted in _FITTED_TO_THE_THEME:
        return _FITTED_TO_THE_THEME[key.dotted](draw, theme)
    if key.dotted in BY_CARD:
        cards = theme.cards[::-1][: number(draw, 1, len(theme.cards))]
        return {card: draw_value(draw, BY_CARD[key.dotted].item.schema()) for card in cards}
    if key.table == "rules" and RULES[key.name].house_values:
        return pick(draw, RULES[key.name].house_values)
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
    "translation": lambda _draw, theme: {theme.pictures[0]: "Translated"},
}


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


def draw_theme(
    draw: Draw, players: int | None, needs: Collection[str | None], house_rules: bool
) -> Theme:
    """Draw a theme that ``players`` can play, with room for what the game ``needs``."""
    settings: Settings = {"name": "Plain"} | _rules(draw_bytes(draw, 64))
    drawn = draw_bytes(draw)
    fewest, most = _player_range(drawn, players)
    settings |= {"players.min": fewest, "players.max": most} | _pictures(drawn)
    settings |= _board(draw_bytes(draw, 20), settings["pictures"], most)
    _make_room_for(needs, settings, players or most)
    theme = Theme.from_data(nest(settings))
    if house_rules:
        return part(draw, with_house_rules, theme)
    return theme.replace(board={"jumps": draw_jumps(draw, theme)}) if "jump" in needs else theme


def _rules(draw: Draw) -> Settings:
    if not one_in(draw, 2):
        return {}
    published = {name: rule for name, rule in RULES.items() if not rule.is_house_rule}
    return {f"rules.{name}": _rule(draw, name, rule) for name, rule in published.items()}


def _rule(draw: Draw, name: str, rule: Rule) -> Any:
    value = draw_value(draw, rule.kind.schema())
    if value in rule.house_values:
        value = rule.default
    if isinstance(rule.kind, Flag):
        return rule.default != value  # so that it shrinks to its default
    is_rarely_set = isinstance(rule.kind, Whole) and name != "turn_limit"
    return sometimes(draw, 4 if is_rarely_set else 2, value, rule.default)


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
