"""What a built-in bot wants in one turn. It is worked out once, and used at every chance."""

from random import Random

import attrs

from bedlam_rules.analysis import Guide, guide_for
from bedlam_rules.core import Level, Piece
from bedlam_rules.hosting import View
from bedlam_rules.playing.bots.style import Style
from bedlam_rules.theme import Theme


@attrs.define
class Plan:
    """What one seat wants, for as long as the pieces stand still."""

    game: tuple[Theme, Level, int]
    pieces: tuple[Piece, ...]
    seat: int
    guide: Guide
    target: int  # how many matches to hold
    matching: frozenset[str]  # its square's picture, and the wild cards that it wants
    shed: frozenset[str]  # the extras that it wants to be rid of
    set_aside: frozenset[str]  # all that are not spares: matching, shed, or worth keeping
    withheld: frozenset[str]  # the pictures that it keeps from its opponents


def make_plan(view: View, seat: int, withheld: frozenset[str], last: Plan | None) -> Plan:
    """Plan for the seat's square. The ``last`` plan only saves looking up the guide again."""
    game, piece = (view.theme, view.level, view.players), view.own_piece
    guide = last.guide if last and last.game == game else guide_for(*game)
    target = guide.targets[min(piece.progress, guide.finish)]
    roles = guide.aiming if target < guide.hand else guide.racing
    matching = roles.matching | {piece.picture}
    set_aside = matching | roles.kept | roles.shed
    return Plan(game, view.pieces, seat, guide, target, matching, roles.shed, set_aside, withheld)


def choose_withheld(view: View, seat: int, style: Style, rng: Random) -> frozenset[str]:
    """Give the pictures that the leading opponents need, unless a straggler needs them too."""
    if not style.withholds:
        return frozenset()
    others = [piece for at, piece in enumerate(view.pieces) if at != seat]
    others.sort(key=lambda piece: piece.progress + rng.random(), reverse=True)
    withheld = {piece.picture for piece in others[: style.withholds]}
    last_place = min(piece.progress for piece in view.pieces)
    turns_played = view.turn - 1
    if last_place < turns_played:  # less than a square a turn
        withheld -= {piece.picture for piece in others if piece.progress == last_place}
    return frozenset(withheld)
