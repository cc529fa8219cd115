"""Sets what people did beside what the bots predict."""

from collections.abc import Collection, Iterable, Sequence
from statistics import fmean

import numpy as np

from bedlam_rules.design.playtesting.fitting import assess, fit_people
from bedlam_rules.design.playtesting.predictions import Lineup, Setting, predict
from bedlam_rules.design.playtesting.records import COUNTED, PlayedGame
from bedlam_rules.design.playtesting.results import NamedSetting, Playtest, SeatFigures
from bedlam_rules.playing import DEFAULT_BOTS, check_terms

_TWO_SIDED_95 = 1.96  # standard deviations


def compare_with_bots(games: Sequence[PlayedGame], seats: Collection[int]) -> Playtest:
    """Find the bots that play most like these seats. The games are of one theme."""
    people, first = frozenset(seats), games[0]
    fits = fit_people(games, people)
    best, rest = fits[0], fits[0].lineup.rest
    usual_chances = check_terms(first.theme, first.players, first.level, DEFAULT_BOTS, None).chances
    usual = assess(games, Lineup(Setting(DEFAULT_BOTS, usual_chances), people))
    together = _figures(games, people, best.lineup)
    lengths = [it.length for it in games if it.length]
    return Playtest(
        games=len(games),
        finished=len(lengths),
        scored_turns=sum(it.turns for it in games),
        turns=fmean(lengths) if lengths else None,
        seats={seat: _figures(games, [seat], best.lineup) for seat in sorted(people)},
        people=together,
        luck=_by_name(_TWO_SIDED_95 * best.luck / together.turns),
        settings=[_named(games, it.lineup) for it in fits],
        fits=best.is_plausible,
        other_seats=NamedSetting(rest.bots, rest.chances, None) if rest else None,
        usual=_named(games, usual.lineup),
        usual_figures=_by_name(usual.expected / together.turns),
    )


def _figures(games: Sequence[PlayedGame], seats: Collection[int], lineup: Lineup) -> SeatFigures:
    sittings = [(game, seat) for game in games for seat in seats if seat < game.players]
    turns = sum(game.turns for game, _ in sittings)
    played = [sum(game.counts[seat][name] for game, seat in sittings) / turns for name in COUNTED]
    predicted = np.zeros(len(COUNTED))
    for game, seat in sittings:
        prediction = predict(game.theme, game.players, game.level, lineup)
        predicted += prediction.per_turn[seat] * game.turns / turns
    return SeatFigures(turns, _by_name(played), _by_name(predicted))


def _named(games: Sequence[PlayedGame], lineup: Lineup) -> NamedSetting:
    lengths = [predict(it.theme, it.players, it.level, lineup).length for it in games]
    known = [it for it in lengths if it]
    turns = fmean(known) if known else None
    return NamedSetting(lineup.setting.bots, lineup.setting.chances, turns)


def _by_name(figures: Iterable[float]) -> dict[str, float]:
    return dict(zip(COUNTED, map(float, figures), strict=True))
