"""Whether games can end, and whether a tie can go on for ever.

Each seat is taken to be on the lane of its own number, with no head start.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations, product

from bedlam_rules.analysis.hands import can_happen
from bedlam_rules.analysis.reach import plays_by_picture
from bedlam_rules.analysis.stranding import DeadEnd, dead_ends
from bedlam_rules.core import Level, Outcome, copies, judge
from bedlam_rules.theme import Extra, Theme


def why_endless(theme: Theme, players: int, level: Level) -> str | None:
    """Say why no game can end, whatever the players do; or give ``None``."""
    if theme.rules.turn_limit:
        return None
    if shuts_every_seat(dead_ends(theme, players, level), players):
        return "no possible moves lead from the start to the finish"
    if theme.rules.ties == "play_on" and only_move(theme, players, level) is not None:
        return "every hand makes the same move, so the pieces stay level and play goes on for ever"
    return None


def shuts_every_seat(found: Iterable[DeadEnd], players: int) -> bool:
    """Tell whether the dead ends of one kind of game let nobody finish."""
    return {it.lane for it in found if it.is_shut} >= set(range(players))


def only_move(theme: Theme, players: int, level: Level) -> int | None:
    """Give the move that every hand makes, if the cards make no difference."""
    plays = plays_by_picture(theme, players, level)
    pictures = {picture for lane in theme.board.lanes[:players] for picture in lane}
    first, *others = {play for picture in pictures for play in plays[picture]}
    return None if others else first.cards


def can_stay_level(theme: Theme, players: int) -> bool:
    """Tell whether two leaders at the finish can stay level for good, though both play to win.

    They stand on their first squares (4), and each gathers the picture there. That leaves the
    cards that both care about, which stay where they are unless ``redeal`` shares them out anew.
    The advanced level counts too, for its cap, unless a bonus could break the tie there.
    """
    starts = [lane[0] for lane in theme.board.lanes[:players]]
    levels = [Level.MAIN]
    if theme.rules.advanced_level and not can_happen(Outcome.BONUS, theme, players):
        levels.append(Level.ADVANCED)
    for level, pictures in product(levels, combinations(starts, 2)):
        best_moves = _best_moves(theme, players, level, *pictures)
        is_level = (first == second for first, second in best_moves)
        if all(is_level) if theme.rules.redeal else any(is_level):
            return True
    return False


def _best_moves(
    theme: Theme, players: int, level: Level, first: str, second: str
) -> Iterator[tuple[int, int]]:
    """Yield the best moves on two pictures, for ways of sharing the cards that both care about."""
    deck, contested = copies(theme, players), list(theme.deck.extras)
    if first == second:
        contested.append(Extra(first, deck[first], wild=True))

    def best_move(picture: str, counts: Iterable[int]) -> int:
        held = list(zip(contested, counts, strict=True))
        wilds = sum(count for card, count in held if card.wild)
        room = theme.deck.hand - sum(count for _, count in held)
        gathered = 0 if first == second else min(deck[picture], room)
        moves = (judge(theme.rules, level, wilds + it, False)[0] for it in range(gathered + 1))
        return max(moves) + sum(card.move * count for card, count in held)

    for shares in product(*(_shares(card, players) for card in contested)):
        firsts, seconds = [it[0] for it in shares], [it[1] for it in shares]
        if max(sum(firsts), sum(seconds)) <= theme.deck.hand:
            yield best_move(first, firsts), best_move(second, seconds)


def _shares(card: Extra, players: int) -> list[tuple[int, int]]:
    """How many of a card each of two leaders may hold. With a third player, it can be none."""
    if players == 2:
        return [(count, card.count - count) for count in range(card.count + 1)]
    return [(0, 0), (1, 0)]
