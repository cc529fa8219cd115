"""Counts what happens in games. Sums are exact, so the order of adding them makes no difference."""

from collections import Counter, defaultdict
from fractions import Fraction
from random import Random

import attrs

from bedlam_rules.core import Outcome
from bedlam_rules.playing.bot_game import BotGame, Terms

MATCH_PARTS = 1000  # a game's mean matches are counted in thousandths


@attrs.define
class Tally:
    """Totals over some games. The ``counts`` are of those that finished."""

    games: int = 0
    counts: defaultdict[str, Counter[int]] = attrs.Factory(lambda: defaultdict(Counter))
    """For each thing counted in a game, the number of games with each count."""
    wins: defaultdict[int | str, Fraction] = attrs.Factory(lambda: defaultdict(Fraction))
    """Shares of wins: by seat, and by bot's name for each seat that the bot held."""
    bot_games: Counter[str] = attrs.Factory(Counter)

    def add(self, other: "Tally") -> None:
        self.games += other.games
        self.bot_games += other.bot_games
        for name, counts in other.counts.items():
            self.counts[name] += counts
        for who, won in other.wins.items():
            self.wins[who] += won


def tally_games(terms: Terms, seed: int, numbers: range) -> Tally:
    """Play some of a simulation's games. Each depends on the seed and its own number alone."""
    tally = Tally()
    for number in numbers:
        _count(BotGame(terms, Random(f"{seed}:game:{number}").getrandbits(128)), tally)
    return tally


def _count(game: BotGame, tally: Tally) -> None:
    outcomes: Counter[Outcome] = Counter()
    leader, lead_changes, matches = None, 0, 0
    for state in game.turns():
        for score in state.scores:
            outcomes[score.outcome] += 1
            matches += score.matches
        progress = [piece.progress for piece in state.pieces]
        if progress.count(best := max(progress)) == 1:  # drawing level does not take the lead
            lead_changes += leader not in {None, progress.index(best)}
            leader = progress.index(best)

    tally.games += 1
    tally.bot_games.update(set(game.names))
    if not (winners := state.winners):
        return
    counted = {
        "turns": state.turn,
        "winners": len(winners),
        "bonuses": outcomes[Outcome.BONUS],
        "twists": outcomes[Outcome.PENALTY],
        "lead_changes": lead_changes,
        "matches": round(MATCH_PARTS * matches / (state.turn * state.players)),
    }
    for name, count in counted.items():
        tally.counts[name][count] += 1
    for seat in winners:
        bot = game.names[seat]
        tally.wins[seat] += Fraction(1, len(winners))
        tally.wins[bot] += Fraction(1, len(winners) * game.names.count(bot))
