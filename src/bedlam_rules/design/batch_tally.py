"""Plays a batch to its end, and counts what happened as ``design/tally.py`` does."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import cast

import numpy as np

from bedlam_rules.base import bad_setup, quote
from bedlam_rules.design.tally import MATCH_PARTS, Tally
from bedlam_rules.playing import STALLED_AFTER, Style, Terms, style_of
from bedlam_rules.playing.batch import BatchBots, Flags, Games, Numbers

_CELLS = 2**20  # counts in a batch's hands: enough that NumPy's cost for each call hardly shows


def batch_size(terms: Terms) -> int:
    """Give the number of games in a batch, or refuse bots that cannot be batched."""
    styles_of(terms)
    return _CELLS // (terms.players * len(terms.theme.cards))


def tally_batch(terms: Terms, seed: int, numbers: range) -> Tally:
    """Play some of a simulation's games. They depend on the seed and their numbers alone."""
    rng = np.random.default_rng(Random(f"{seed}:batch:{numbers.start}").getrandbits(128))
    return play_out(Games(terms, len(numbers), rng), styles_of(terms))


def styles_of(terms: Terms) -> list[Style]:
    """Give the style of each bot of the terms."""
    styles = {name: style_of(make) for name, make in terms.bots}
    if own := [name for name, style in styles.items() if style is None]:
        message = f"batches play only the built-in bots, not {quote(own[0])}; pass batched=False"
        raise bad_setup("bots", message)
    return [cast(Style, styles[name]) for name, _ in terms.bots]


def play_out(games: Games, styles: Sequence[Style]) -> Tally:
    """Play until every game is over or stalled. There is a style for each bot of the terms."""
    (players, count), has_limit = games.progress.shape, games.theme.rules.turn_limit
    tally, seating = Tally(games=count), _seating(games)
    furthest = np.zeros_like(games.progress)
    sums = np.zeros((6, count), np.int64)
    while True:
        bonuses, twists, matches, lead_changes, leader, idle_turns = sums
        bots = BatchBots(games, styles, seating)
        bots.trade_until_time_is_up()
        scores = games.score_turn()
        if scores.bonus.any():
            games.use_bonuses(scores.bonus, bots.pushes(scores.bonus))
        sums[:3] += np.stack([scores.bonus, scores.twist, scores.matches]).sum(axis=1)

        leaders = games.progress == games.progress.max(axis=0)
        alone, ahead = leaders.sum(axis=0) == 1, leaders.argmax(axis=0) + 1  # 0 is nobody yet
        lead_changes += alone & (leader > 0) & (leader != ahead)
        leader[alone] = ahead[alone]
        idle_turns[:] = np.where((games.rows > furthest).any(axis=0), 0, idle_turns + 1)
        furthest = np.maximum(furthest, games.rows)

        winners = games.winners()
        over = winners.any(axis=0)
        counted = {
            "turns": np.full(over.shape, games.turn),
            "winners": winners.sum(axis=0),
            "bonuses": bonuses,
            "twists": twists,
            "lead_changes": lead_changes,
            "matches": np.rint(MATCH_PARTS * matches / (games.turn * players)).astype(np.int64),
        }
        for name, values in counted.items():
            tally.counts[name].update(_frequencies(values[over]))
        _count_wins(tally, games.terms, winners[:, over], seating[:, over])

        going_on = ~over & ((idle_turns < STALLED_AFTER) | bool(has_limit))
        if not going_on.any():
            return tally
        sums, furthest, seating = (
            np.compress(going_on, it, axis=1) for it in (sums, furthest, seating)
        )
        games.next_turn(going_on)


def _seating(games: Games) -> Numbers:
    """Give each seat's bot, by its place in the terms, as ``Terms.seating`` would."""
    (players, count), bots = games.progress.shape, len(games.terms.bots)
    in_turn = games.rng.permuted(np.tile(np.arange(bots), (count, 1)), axis=1)
    return np.ascontiguousarray(games.rng.permuted(in_turn[:, np.arange(players) % bots], axis=1).T)


def _frequencies(values: Numbers) -> dict[int, int]:
    found, times = np.unique(values, return_counts=True)
    return dict(zip(found.tolist(), times.tolist(), strict=True))


def _count_wins(tally: Tally, terms: Terms, winners: Flags, seating: Numbers) -> None:
    sharing = np.broadcast_to(winners.sum(axis=0), winners.shape)

    def add(who: int | str, divisors: Numbers) -> None:
        tally.wins[who] += sum(Fraction(times, it) for it, times in _frequencies(divisors).items())

    for seat, won in enumerate(winners):
        add(seat, sharing[seat][won])
    for bot in dict(terms.bots):
        seats = np.array([name == bot for name, _ in terms.bots])[seating]
        tally.bot_games[bot] += int(seats.any(axis=0).sum())
        add(bot, (sharing * seats.sum(axis=0))[winners & seats])
