"""Ways in: the functions that check a caller's raw arguments and make states and scores of them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Set
from itertools import chain, islice
from typing import TypeVar

from bedlam_rules.base import (
    LARGEST_NUMBER,
    RuleError,
    bad_setup,
    check_number,
    check_seed,
    counted,
    listed,
    quote,
    suggest,
)
from bedlam_rules.core.board import find_winners, finish, place
from bedlam_rules.core.deck import copies, shuffled, whole_deck
from bedlam_rules.core.scoring import Level, Score, find_sets, levels_of, score_cards
from bedlam_rules.core.state import OpenFacts, Phase, State, new_state
from bedlam_rules.theme import Theme
from bedlam_rules.theme.cards import NO_CARDS, Cards, Pile, read_cards
from bedlam_rules.theme.theme import check_theme_type

_T = TypeVar("_T")


def deal(
    theme: Theme,
    players: int,
    *,
    seed: int,
    level: Level | str = "main",
    lanes: Iterable[int] | None = None,
    progress: Iterable[int] | None = None,
) -> State:
    """Start a game (1). A seed names the same deal everywhere, so keep it from the players.

    ``lanes`` gives each seat a lane of its own; without it, seat i takes lane i. ``progress``
    gives each a head start (7.9).
    """
    hands = dealt_hands(theme, check_players(theme, players), check_seed(seed))
    return arrange(theme, hands, level=level, lanes=lanes, progress=progress)


def dealt_hands(theme: Theme, players: int, seed: int) -> list[list[str]]:
    """1.7: shuffle the deck, and cut it into hands."""
    deck, size = shuffled(whole_deck(theme, players), seed), theme.deck.hand
    return [deck[first : first + size] for first in range(0, len(deck), size)]


def arrange(
    theme: Theme,
    hands: Iterable[Cards],
    *,
    level: Level | str = "main",
    lanes: Iterable[int] | None = None,
    progress: Iterable[int] | None = None,
    turn: int = 1,
) -> State:
    """Set up a swapping position of your choice: a puzzle, a test, a deal at a real table.

    The hands must make up a whole deck, and nobody may have won already.
    """
    # The one checked constructor: saves and sampled states start here too.
    piles = _check_hands(check_theme_type(theme), hands)
    players = len(piles)
    lanes = range(players) if lanes is None else lanes
    lanes = _per_seat("lanes", lanes, players, len(theme.board.lanes) - 1)
    if len(set(lanes)) < players:
        raise bad_setup("lanes", f"each seat needs a lane of its own, but lanes is {lanes}")
    progress = [0] * players if progress is None else progress
    furthest = LARGEST_NUMBER if theme.rules.ties == "play_on" else finish(theme) - 1  # 7.8
    progress = _per_seat("progress", progress, players, furthest)
    if find_winners(theme, progress, turn=-1):
        needs = f"progress may be {finish(theme)} or more only if two pieces share the lead"
        raise bad_setup("progress", f"{needs}, but it is {progress}")
    pieces = tuple(place(theme, *where) for where in zip(lanes, progress, strict=True))
    turn = check_number("turn", turn, 1, theme.rules.turn_limit or LARGEST_NUMBER)
    facts = OpenFacts(theme, check_level(level, theme), turn, Phase.SWAPPING, pieces)
    return new_state(facts, piles, (NO_CARDS,) * players, ())


def score_hand(theme: Theme, hand: Cards, picture: str, *, level: Level | str = "main") -> Score:
    """Score one full hand on a square that shows ``picture`` (3)."""
    pile = _check_hand(check_theme_type(theme), hand, "the hand")
    _check_picture(theme, picture)
    return score_cards(theme, check_level(level, theme), theme._packer.unpack(pile), picture)


def sets_in(
    theme: Theme, hand: Cards, picture: str, *, level: Level | str = "main"
) -> tuple[str, ...]:
    """Give the pictures of which a full hand holds a set, on a square that shows ``picture`` (3.4).

    They come in the theme's order. The main level has no sets, so there the answer is ``()``.
    """
    pile = _check_hand(check_theme_type(theme), hand, "the hand")
    _check_picture(theme, picture)
    if check_level(level, theme) is Level.MAIN:
        return ()
    return find_sets(theme, theme._packer.unpack(pile), picture)


def check_players(theme: Theme, players: object) -> int:
    """Give a number of players, if the theme allows it."""
    allowed = check_theme_type(theme).players
    return check_number("players", players, allowed.min, allowed.max, f" of {theme.name}")


def check_level(level: object, theme: Theme | None = None) -> Level:
    """Give the level that a ``Level`` or its string names, if the theme has it."""
    if not isinstance(level, str) or level not in Level.__members__.values():
        raise bad_setup("level", f"{quote(level)} is not a level; {suggest(level, Level)}")
    if theme and level not in levels_of(theme):
        raise bad_setup("level", f'{theme.name} has advanced_level = false; play at "main"')
    return Level(level)


def _in_seat_order(name: str, values: Iterable[_T], most: int) -> list[_T]:
    """Read one value a seat, stopping one past ``most`` in case they never end."""
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise bad_setup(name, f"{name} must be a list in seat order, not {quote(values)}")
    return list(islice(values, most + 1))


def _per_seat(name: str, values: Iterable[int], players: int, high: int) -> list[int]:
    numbers = _in_seat_order(name, values, players)
    if len(numbers) != players:
        found = "more" if len(numbers) > players else len(numbers)
        raise bad_setup(
            name, f"{name} needs a number for each of the {players} seats, but has {found}"
        )
    return [
        check_number(name, number, 0, high, f" for seat {seat}")
        for seat, number in enumerate(numbers)
    ]


def _check_picture(theme: Theme, picture: object) -> None:
    if not isinstance(picture, str) or picture not in theme.pictures:
        raise bad_setup(
            "picture", f"{quote(picture)} is not a picture; {suggest(picture, theme.pictures)}"
        )


def _check_hand(theme: Theme, hand: Cards, whose: str) -> Pile:
    full = theme.deck.hand
    try:
        cards = read_cards(hand, full)
        pile = theme._packer.pack(cards)
    except RuleError as error:
        raise bad_setup("hands", f"in {whose}, {error}") from None
    if len(cards) != full:
        found = "more" if len(cards) > full else len(cards)
        raise bad_setup("hands", f"{whose} must have {full} cards, but has {found}")
    return pile


def _check_hands(theme: Theme, hands: Iterable[Cards]) -> tuple[Pile, ...]:
    fewest, most = theme.players.min, theme.players.max
    given = _in_seat_order("hands", hands, most)
    if not fewest <= len(given) <= most:
        found = "more hands than that" if len(given) > most else counted(len(given), "hand")
        raise bad_setup("hands", f"{theme.name} is for {fewest} to {most} players, but got {found}")
    piles = tuple(_check_hand(theme, hand, f"seat {at}'s hand") for at, hand in enumerate(given))
    totals = Counter(chain.from_iterable(map(theme._packer.unpack, piles)))
    deck = copies(theme, len(piles))
    if wrong := [name for name, count in deck.items() if totals[name] != count]:
        needs, has = (
            listed(f"{counts[name]} {name}" for name in wrong) for counts in (deck, totals)
        )
        raise bad_setup("hands", f"the hands must make up a deck, with {needs}, but have {has}")
    return piles
