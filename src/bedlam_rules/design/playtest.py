"""Compares how people played with how the bots play. It needs NumPy.

It counts what the people did, counts the same for bots, and finds the bots that come nearest.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from itertools import count
from statistics import fmean
from typing import cast

import attrs
import numpy as np

from bedlam_rules.core import Level, Outcome
from bedlam_rules.design.batch_tally import play_out
from bedlam_rules.hosting import Record, Revealed, Swapped, replay
from bedlam_rules.playing import BOT_NAMES
from bedlam_rules.playing.batch import Counts, Flags, Floats, Games, Numbers, Scores
from bedlam_rules.playing.bot_game import DEFAULT_BOTS, GameSetup, check_setup
from bedlam_rules.playing.bots import Style, style_of
from bedlam_rules.theme import Theme

COUNTED = ("matches", "swaps", "bonuses", "twists")


@attrs.frozen
class PlayedGame:
    """What a record shows. Only turns that were scored count."""

    theme: Theme
    level: Level
    lanes: tuple[int, ...]  # by seat
    measured: frozenset[int]  # the seats that are taken for people
    turns: int
    length: int | None  # in turns, if the game was finished; a record may begin part of the way in
    counts: tuple[Counter[str], ...]  # for each seat, of each thing that is counted

    @property
    def players(self) -> int:
        return len(self.lanes)

    def the_other_way_round(self) -> "PlayedGame":
        """The same game, with the other seats measured."""
        return attrs.evolve(self, measured=frozenset(range(self.players)) - self.measured)


def count_record(record: Record, measured: Iterable[int]) -> PlayedGame:
    """Replay a record, and count. A swap counts for both of its seats."""
    state, turns = record.start, 0
    counts = tuple(Counter[str]() for _ in range(state.players))
    swaps_this_turn = Counter[int]()
    for after, events in replay(record):
        state = after
        for event in events:
            if isinstance(event, Swapped):
                swaps_this_turn.update([event.a, event.b])
            elif isinstance(event, Revealed):
                turns += 1
                for seat, score in enumerate(event.scores):
                    counts[seat].update(
                        matches=score.matches,
                        swaps=swaps_this_turn.pop(seat, 0),
                        bonuses=int(score.outcome is Outcome.BONUS),
                        twists=int(score.outcome is Outcome.PENALTY),
                    )
    length = state.turn if state.winners else None
    lanes = tuple(piece.lane for piece in state.pieces)
    return PlayedGame(state.theme, state.level, lanes, frozenset(measured), turns, length, counts)


@attrs.frozen
class SeatFigures:
    """The mean of each thing counted, for one player in one turn."""

    turns: int
    played: dict[str, float]
    predicted: dict[str, float]


@attrs.frozen
class NamedSetting:
    """Values for ``--bots`` and ``--chances``, and the mean turns of games like the records."""

    bots: tuple[str, ...]
    chances: int
    turns: float | None


@attrs.frozen(kw_only=True)
class Playtest:
    """What some records show. Predictions are those of the first of the ``settings``."""

    games: int
    finished: int
    scored_turns: int
    turns: float | None  # the mean of the finished games
    seats: dict[int, SeatFigures]
    people: SeatFigures  # all of those seats together
    luck: dict[str, float]  # how far those figures can be from the truth, 19 times in 20
    settings: list[NamedSetting]  # the best first, and then all that cannot be told from it
    fits: bool  # whether luck could account for how the people differ from the best
    other_seats: NamedSetting | None
    usual: NamedSetting  # the practised players of simulate and tune
    usual_figures: dict[str, float]


GAMES = 400  # which is far more than people play, so their luck outweighs that of the bots


@attrs.frozen
class Setting:
    """A value for ``--bots``, and one for ``--chances``."""

    bots: tuple[str, ...]
    chances: int


@attrs.frozen
class Lineup:
    """Who plays: one setting in the measured seats, and another, if there is one, in the rest."""

    setting: Setting
    rest: Setting | None = None


@attrs.frozen
class Prediction:
    """What happened in many games of one lineup."""

    turns: Numbers
    """``[game]``: how many turns it had."""
    counts: Numbers
    """``[seat, thing counted, game]``: the total over those turns."""
    length: float | None
    """The mean turns of the games that finished, if any did."""

    @property
    def per_turn(self) -> Floats:
        """``[seat, thing counted]``: the mean for one turn."""
        means: Floats = self.counts.sum(axis=-1) / self.turns.sum()
        return means


class _CountedGames(Games):
    """Games that count for each seat what ``count_record`` does."""

    def __init__(self, setup: GameSetup) -> None:
        super().__init__(setup, GAMES, np.random.default_rng(0))
        self.turns_played = np.zeros(GAMES, np.int64)
        self.counts = np.zeros((setup.players, len(COUNTED), GAMES), np.int64)
        self._still_going = np.arange(GAMES)
        self._swaps = np.zeros_like(self.progress)  # in this turn

    def trade(self, seat: Counts, caller: Counts, cards: Counts) -> None:
        self._swaps += caller + seat * caller.any(axis=0)
        super().trade(seat, caller, cards)

    def score_turn(self) -> Scores:
        scores = super().score_turn()
        in_order = [scores.matches, self._swaps, scores.bonus, scores.twist]
        self.counts[:, :, self._still_going] += np.stack(in_order, axis=1)
        self.turns_played[self._still_going] += 1
        return scores

    def next_turn(self, going_on: Flags) -> None:
        super().next_turn(going_on)
        self._still_going = self._still_going[going_on]
        self._swaps = np.zeros_like(self.progress)


def predict(game: PlayedGame, lineup: Lineup) -> Prediction:
    """Play games like a record's, on its own lanes. They are the same games every time."""
    # Seats differ only by their lanes, so records that drew other lots share one set of games.
    lanes = sorted(game.lanes)
    places = [lanes.index(lane) for lane in game.lanes]
    if len(game.measured) == game.players:
        lineup = Lineup(lineup.setting)
    measured = frozenset(places[seat] for seat in game.measured) if lineup.rest else frozenset()
    by_lane = _play(game.theme, game.level, tuple(lanes), measured, lineup)
    return attrs.evolve(by_lane, counts=by_lane.counts[places])


@lru_cache(maxsize=1024)
def _play(
    theme: Theme, level: Level, lanes: tuple[int, ...], measured: frozenset[int], lineup: Lineup
) -> Prediction:
    players, board = len(lanes), theme.board
    if lanes != tuple(range(players)):
        in_use = [board.lanes[lane] for lane in lanes]
        theme = theme.replace(board={"lanes": in_use, "jumps": board.jumps})
    settings = [lineup.setting] if lineup.rest is None else [lineup.setting, lineup.rest]
    rounds = max(setting.chances for setting in settings)
    setup = check_setup(
        theme, players, level, [bot for setting in settings for bot in setting.bots], rounds
    )
    games, styles = _CountedGames(setup), [cast(Style, style_of(make)) for _, make in setup.bots]
    if lineup.rest:
        # All seats share the rounds, so those with fewer chances let some of theirs pass.
        styles = [
            attrs.evolve(style, pace=max(round(style.pace * setting.chances / rounds), 1))
            for style, setting in zip(styles, settings, strict=True)
        ]
        for seat in range(players):
            games.seating[seat] = 0 if seat in measured else 1
    lengths = play_out(games, styles).counts["turns"]
    length = float(np.mean(list(lengths.elements()))) if lengths else None
    return Prediction(games.turns_played, games.counts, length)


_BOTS = [name for name in BOT_NAMES if name != "idle"]
# Beyond a dozen, one chance more or less hardly shows.
_CHANCES = (*range(1, 13), 14, 16, 18, 20, 23, 26, 30, 35, 40, 50, 60, 80, 100)
_FIRST_GUESS = 4
_SWAPS = COUNTED.index("swaps")
_LEAST_VARIANCE = 0.5  # of a total, so that what never happened to the bots is not impossible
# Two points of the chi-squared distribution. The true setting is further than the first behind the
# best in under one playtest in 100, and its distance passes the second in one in 1,000.
_ALIKE_WITHIN, _FURTHEST_BY_CHANCE = 9.2, 18.5


@attrs.frozen
class Fit:
    """How well a lineup accounts for the records."""

    lineup: Lineup
    expected: Floats  # the totals that it predicts, of each thing counted
    luck: Floats  # the standard deviation of each
    distance: float  # how far off the records are: squared, in standard deviations
    misfit: float  # twice the negative log likelihood, by which lineups are compared

    @property
    def is_plausible(self) -> bool:
        """Whether luck could account for the difference."""
        return self.distance <= _FURTHEST_BY_CHANCE


def fit_people(
    games: Sequence[PlayedGame], on_try: Callable[[], object] = lambda: None
) -> list[Fit]:
    """Give the best fit for the people's seats, and then those that cannot be told from it.

    A person among quick bots swaps more than among other people. So the other seats get a setting
    of their own, and whichever side is the larger is fitted first.
    """
    others = [game.the_other_way_round() for game in games if len(game.measured) < game.players]
    if not others:
        return _fit(games, None, on_try)
    measured, unmeasured = (sum(len(game.measured) for game in side) for side in (games, others))
    people = _fit(games, None, on_try)[0].lineup.setting if measured > unmeasured else None
    return _fit(games, _fit(others, people, on_try)[0].lineup.setting, on_try)


def _fit(
    games: Sequence[PlayedGame], rest: Setting | None, on_try: Callable[[], object]
) -> list[Fit]:
    """For each bot, start at the chances that give the right swaps, and look to either side."""
    swaps = totals(games)[_SWAPS]
    fits: dict[tuple[str, int], Fit] = {}

    def tried(bot: str, chances: int) -> Fit:
        if (bot, chances) not in fits:
            fits[bot, chances] = assess(games, Lineup(Setting((bot,), chances), rest))
            on_try()
        return fits[bot, chances]

    starts = {}
    for bot in _BOTS:
        in_proportion = _FIRST_GUESS * swaps / max(tried(bot, _FIRST_GUESS).expected[_SWAPS], 1)
        starts[bot] = int(np.abs(np.array(_CHANCES) - in_proportion).argmin())
        tried(bot, _CHANCES[starts[bot]])
    for bot, start in starts.items():
        for onwards in (_CHANCES[start + 1 :], reversed(_CHANCES[:start])):
            last = tried(bot, _CHANCES[start])
            for chances in onwards:
                fit = tried(bot, chances)
                best = min(fit.misfit for fit in fits.values())
                if fit.misfit >= last.misfit and fit.misfit > best + _ALIKE_WITHIN:
                    break
                last = fit
    ranked = sorted(fits.values(), key=lambda fit: fit.misfit)
    return [fit for fit in ranked if fit.misfit <= ranked[0].misfit + _ALIKE_WITHIN]


def totals(games: Sequence[PlayedGame]) -> Floats:
    """Add up each thing counted, over the measured seats of all the games."""
    by_seat = [game.counts[seat] for game in games for seat in game.measured]
    return np.array([sum(counts[name] for counts in by_seat) for name in COUNTED], np.float64)


def assess(games: Sequence[PlayedGame], lineup: Lineup) -> Fit:
    """Compare the records' totals with those that a lineup would give in as many turns."""
    expected, covariance = np.zeros(len(COUNTED)), _LEAST_VARIANCE * np.eye(len(COUNTED))
    for game in games:
        prediction = predict(game, lineup)
        mean, spread = _one_turn(prediction, sorted(game.measured))
        expected += game.turns * mean
        covariance += game.turns * spread * (1 + len(games) / GAMES)  # the bots had luck too
    off = totals(games) - expected
    distance = float(off @ np.linalg.solve(covariance, off))
    misfit = distance + float(np.linalg.slogdet(covariance)[1])
    return Fit(lineup, expected, np.sqrt(covariance.diagonal()), distance, misfit)


def _one_turn(prediction: Prediction, seats: list[int]) -> tuple[Floats, Floats]:
    """Give the mean and covariance that one turn adds to these seats' totals.

    The turns of a game are not independent, so the covariance is taken over whole games.
    """
    mean = prediction.per_turn[seats].sum(axis=0)
    surprises = prediction.counts[seats].sum(axis=0) - np.outer(mean, prediction.turns)
    return mean, surprises @ surprises.T / prediction.turns.sum()


_LEFT_AFTER_A_TRY = 0.95
_TWO_SIDED_95 = 1.96  # standard deviations


def playtest(
    games: Sequence[PlayedGame], on_progress: Callable[[float], object] = lambda _done: None
) -> Playtest:
    """Find the bots that play most like the measured seats. The games are of one theme."""
    people, first = {seat for game in games for seat in game.measured}, games[0]
    tries = count(1)  # how many there will be is not known, so each covers a part of what is left
    fits = fit_people(games, lambda: on_progress(1 - _LEFT_AFTER_A_TRY ** next(tries)))
    best, rest = fits[0], fits[0].lineup.rest
    usual_chances = check_setup(first.theme, first.players, first.level, DEFAULT_BOTS, None).chances
    usual = assess(games, Lineup(Setting(DEFAULT_BOTS, usual_chances)))
    together = _figures(games, people, best.lineup)
    lengths = [game.length for game in games if game.length]
    return Playtest(
        games=len(games),
        finished=len(lengths),
        scored_turns=sum(game.turns for game in games),
        turns=fmean(lengths) if lengths else None,
        seats={seat: _figures(games, [seat], best.lineup) for seat in sorted(people)},
        people=together,
        luck=_by_name(_TWO_SIDED_95 * best.luck / together.turns),
        settings=[_named(games, fit.lineup) for fit in fits],
        fits=best.is_plausible,
        other_seats=NamedSetting(rest.bots, rest.chances, None) if rest else None,
        usual=_named(games, usual.lineup),
        usual_figures=_by_name(usual.expected / together.turns),
    )


def _figures(games: Sequence[PlayedGame], seats: Collection[int], lineup: Lineup) -> SeatFigures:
    sittings = [(game, seat) for game in games for seat in seats if seat in game.measured]
    turns = sum(game.turns for game, _ in sittings)
    played = [sum(game.counts[seat][name] for game, seat in sittings) / turns for name in COUNTED]
    predicted = np.zeros(len(COUNTED))
    for game, seat in sittings:
        prediction = predict(game, lineup)
        predicted += prediction.per_turn[seat] * game.turns / turns
    return SeatFigures(turns, _by_name(played), _by_name(predicted))


def _named(games: Sequence[PlayedGame], lineup: Lineup) -> NamedSetting:
    lengths = [predict(game, lineup).length for game in games]
    known = [length for length in lengths if length]
    turns = fmean(known) if known else None
    return NamedSetting(lineup.setting.bots, lineup.setting.chances, turns)


def _by_name(figures: Iterable[float]) -> dict[str, float]:
    return dict(zip(COUNTED, map(float, figures), strict=True))
