"""What the rules mean for a bot, worked out once by asking the core."""

from collections.abc import Callable, Mapping
from functools import lru_cache

import attrs

from bedlam_rules.analysis.hands import most_matches
from bedlam_rules.analysis.reach import Play, ways_home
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
    racing: Roles
    """The roles while more matches are better."""
    aiming: Roles
    """The roles while an exact number of matches is wanted."""
    bonus_wins: tuple[bool, ...]
    """Whether moving forward by a bonus brings the piece home."""
    bonus_harms: tuple[bool, ...]
    """Whether it leaves the piece worse off, as by a snake."""
    push_harms: tuple[bool, ...]
    """Whether being pushed does."""
    pushable: tuple[bool, ...]
    pictures: frozenset[str]
    finish: int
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
    plays = [  # by the number of matches, in a hand with no set
        Play(judge(rules, level, matches, False)[0])
        for matches in range(most_matches(theme, players) + 1)
    ]
    ways = ways_home(theme, 0, lambda _picture: plays)

    def worth(progress: int) -> tuple[float, int]:
        """A square is better if it is fewer turns from home, and then if it is further on."""
        return -ways.turns_from(progress), progress

    def target(ends: Mapping[Play, int]) -> int:
        counts = range(len(plays))
        best = max(counts, key=lambda matches: (worth(ends[plays[matches]]), matches))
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
        targets=tuple(map(target, ways.ends)),
        racing=roles(lambda extra: extra.move + extra.wild < 0),
        aiming=roles(lambda extra: extra.move != 0),
        bonus_wins=tuple(
            move_piece(theme, piece, rules.bonus).progress >= home for piece in pieces
        ),
        bonus_harms=harms(rules.bonus),
        push_harms=harms(-rules.bonus),
        pushable=tuple(bool(push_targets(theme, [piece, piece], 0)) for piece in pieces),
        pictures=frozenset(theme.pictures),
        finish=home,
        hand=theme.deck.hand,
        largest_gift=largest_gift(theme),
        alike=rules.alike,
        has_sets=level is Level.ADVANCED,
        set_size=rules.set_size,
        bonus_needs=rules.bonus_needs,
    )
