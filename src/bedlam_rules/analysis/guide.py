"""What the rules mean for a bot, worked out once by asking the core."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import attrs

from bedlam_rules.analysis.hands import most_matches
from bedlam_rules.analysis.reach import turns_to_finish
from bedlam_rules.core import Level, finish, judge, largest_gift, move_piece, place, push_targets
from bedlam_rules.theme import Extra, Theme


@attrs.frozen
class Roles:
    """What each extra is to a player. One that is in none of these is just a spare card."""

    matching: frozenset[str]
    kept: frozenset[str]
    shed: frozenset[str]


@attrs.frozen
class Guide:
    """A theme's rules for one level and number of players. Tuples go by progress."""

    targets: tuple[int, ...]
    """How many matches to hold. It is a whole hand wherever more is always better."""
    ends: tuple[tuple[int, ...], ...]
    """Where each number of matches, with no set, would take a piece."""
    racing: Roles
    aiming: Roles
    """The roles while an exact number of matches is wanted."""
    bonus_wins: tuple[bool, ...]
    bonus_harms: tuple[bool, ...]
    push_harms: tuple[bool, ...]
    pushable: tuple[bool, ...]
    pictures: frozenset[str]
    hand: int
    largest_gift: int
    alike: bool
    has_sets: bool
    set_size: int
    bonus_needs: int


@lru_cache(maxsize=64)
def guide_for(theme: Theme, level: Level, players: int) -> Guide:
    """Fill in the guide."""
    rules, home, extras = theme.rules, finish(theme), theme.deck.extras
    pieces = [place(theme, 0, progress) for progress in range(home + 1)]
    counts = range(most_matches(theme, players) + 1)
    moves = [judge(rules, level, matches, False)[0] for matches in counts]
    ends = [[move_piece(theme, piece, steps).progress for steps in moves] for piece in pieces]
    turns = turns_to_finish(theme, dict(enumerate(ends[:-1])))

    def worth(progress: int) -> tuple[int, int]:
        return -turns.get(min(progress, home), home + 1), progress

    def target(row: Sequence[int]) -> int:
        best = max(counts, key=lambda matches: (worth(row[matches]), matches))
        return theme.deck.hand if best == counts[-1] else best

    def harms(steps: int) -> tuple[bool, ...]:
        after = (move_piece(theme, piece, steps).progress for piece in pieces)
        return tuple(worth(end) < worth(start) for start, end in enumerate(after))

    def roles(is_shed: Callable[[Extra], bool]) -> Roles:
        held = [extra for extra in extras if not is_shed(extra)]
        return Roles(
            matching=frozenset(extra.name for extra in held if extra.wild),
            kept=frozenset(extra.name for extra in held if extra.move > 0 and not extra.wild),
            shed=frozenset(extra.name for extra in extras if is_shed(extra)),
        )

    return Guide(
        targets=tuple(map(target, ends)),
        ends=tuple(tuple(min(end, home) for end in row) for row in ends),
        racing=roles(lambda extra: extra.move + extra.wild < 0),
        aiming=roles(lambda extra: extra.move != 0),
        bonus_wins=tuple(move_piece(theme, it, rules.bonus).progress >= home for it in pieces),
        bonus_harms=harms(rules.bonus),
        push_harms=harms(-rules.bonus),
        pushable=tuple(bool(push_targets(theme, [piece, piece], 0)) for piece in pieces),
        pictures=frozenset(theme.pictures),
        hand=theme.deck.hand,
        largest_gift=largest_gift(theme),
        alike=rules.alike,
        has_sets=level is Level.ADVANCED,
        set_size=rules.set_size,
        bonus_needs=rules.bonus_needs,
    )
