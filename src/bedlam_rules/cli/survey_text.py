"""What ``simulate`` prints: the answers first, and then the figures behind them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from bedlam_rules.base import counted, listed
from bedlam_rules.core import Level
from bedlam_rules.design import Estimate, Report
from bedlam_rules.design.faults import can_be_judged, span, written
from bedlam_rules.design.statistics import is_exact, worst_seat, worst_seat_by_chance
from bedlam_rules.design.survey import Case, Survey, compare, is_of_one_game, lengths, what_is_wrong
from bedlam_rules.display.lettering import table
from bedlam_rules.theme.phrases import isolated

NO_FIGURE = "-"
WORST_LANE = "Worst lane: 10% means that some lane wins a tenth more or less often than it should."
_BY_CHANCE = "By chance: luck alone can put the worst lane of a fair board this far off."
_TINY = 0.1  # with two decimal places, less than this could read as 0


def told(surveys: Mapping[str, Survey]) -> Iterator[str]:
    """Tell of one draft, or of several by their names."""
    drafts = {isolated(name): survey for name, survey in surveys.items()}
    if len(drafts) > 1:
        yield from list(compare(drafts)) or ["These games show no draft to be better in anything."]
        yield ""
    is_detailed = is_of_one_game(drafts.values())
    for name, survey in drafts.items():
        yield name
        yield from lengths(survey)
        yield from list(what_is_wrong(survey)) or ["These games show no fault."]
        yield ""
        yield from _in_detail(survey) if is_detailed else _by_level(survey)
        yield ""
    if is_detailed:
        yield "In brackets: the 95% confidence interval."
    else:
        yield from (WORST_LANE, _BY_CHANCE)
    yield from how_played(list(drafts.values()))


def how_played(surveys: Sequence[Survey]) -> Iterator[str]:
    """Say who played, and how often. With few games, say how large a fault could be missed."""
    pairs = [pair for survey in surveys for pair in survey.items()]
    for players in dict.fromkeys(case.table for case, _ in pairs):
        who, bots = players.name.capitalize(), listed(dict(players.bots))
        chances = _so_many([it.chances for case, it in pairs if case.table == players], "chance")
        yield f"{who} are {bots} bots, with {chances} a turn."
    reports = [report for _, report in pairs]
    games = _so_many([report.games for report in reports], "game")
    levels = listed(dict.fromkeys(report.level for report in reports), "or")
    how = "in batches" if reports[0].batched else "one by one"
    yield f"Each figure is from {games} at the {levels} level, played {how}."
    if not reports[0].batched:
        if judged := [it for it in reports if can_be_judged(it) and not is_exact(it)]:
            missed = span(list(map(worst_seat_by_chance, judged)), ".0%")
            yield f"So few can miss a lane that is {missed} off."
        if pairs[0][0].table.can_be_batched:
            yield "With the extra design, far more games are played in batches."


def _so_many(counts: Sequence[int], noun: str) -> str:
    most = counted(max(counts), noun)
    return most if min(counts) == max(counts) else f"{min(counts):,} to {most}"


def by_number(rows: Mapping[Case, Mapping[str, str]], corner: str = "") -> list[str]:
    """Give a line for each number of players. Two tables stand side by side, under their names."""
    numbers = dict.fromkeys(case.players for case in rows)
    blocks = [[corner, "players", *map(str, numbers)]]
    for players, cases in groupby(rows, key=lambda case: case.table):
        cells = [rows[case] for case in cases]
        heading = players.name if len(rows) > len(numbers) else ""
        blocks.append([heading, *table([list(cells[0]), *(list(row.values()) for row in cells)])])
    lines = table([f"{cell}  " for cell in line] for line in zip(*blocks, strict=True))
    return list(filter(None, lines))


def _by_level(survey: Survey) -> Iterator[str]:
    has_stalls = any(report.stalled for report in survey.values())
    for at, (level, cases) in enumerate(groupby(survey, key=lambda case: case.level)):
        rows = {case: _row(survey[case], has_stalls) for case in cases}
        yield from [""] * bool(at) + by_number(rows, level.value if len(rows) < len(survey) else "")


def _row(report: Report, has_stalls: bool) -> dict[str, str]:
    is_measured = report.wins_by_seat and not is_exact(report)
    cells = {
        "minutes": value_of(report.minutes, ".1f"),
        "tied": value_of(report.ties, ".0%"),
        "worst lane": worst_lane(report),
        "by chance": f"{worst_seat_by_chance(report):.0%}" if is_measured else NO_FIGURE,
    }
    if report.level is Level.ADVANCED:
        cells |= {
            "bonuses": value_of(report.bonuses, ".2f"),
            "twists": value_of(report.twists, ".2f"),
        }
    if has_stalls:
        cells["stalled"] = written(report.stalled / report.games, ".1%")
    return cells


def _in_detail(survey: Survey) -> list[str]:
    columns = [_column(case, report) for case, report in survey.items()]
    labels = dict.fromkeys(label for column in reversed(columns) for label in column)
    rows = [[label, *(column.get(label, NO_FIGURE) for column in columns)] for label in labels]
    return table([["", *(case.table.name for case in survey)], *rows])


def _column(case: Case, report: Report) -> dict[str, str]:
    cells = {
        "turns": _with_interval(report.turns, ".1f"),
        "minutes of swapping": _with_interval(report.minutes, ".1f"),
        "matches a turn": _with_interval(report.matches, ".2f"),
    }
    by_lane = dict(enumerate(report.wins_by_seat))  # which is empty if no game finished
    for lane in range(report.players):
        cells[f"wins in lane {lane + 1}"] = _with_interval(by_lane.get(lane), ".1%")
    if not _play_alike(case):
        for bot in report.bots:
            cells[f"wins by each {bot} bot"] = _with_interval(report.wins_by_bot.get(bot), ".1%")
    cells["tied games"] = _with_interval(report.ties, ".1%")
    if report.level is Level.ADVANCED:
        cells["bonuses a game"] = _with_interval(report.bonuses, ".2f")
        cells["twists a game"] = _with_interval(report.twists, ".2f")
    cells["lead changes a game"] = _with_interval(report.lead_changes, ".2f")
    cells["stalled games"] = f"{report.stalled:,}"
    return cells


def _play_alike(case: Case) -> bool:
    """A tactician differs from a collector only over sets, which the main level does not score."""
    names = set(dict(case.table.bots))
    return len(names) == 1 or (case.level is Level.MAIN and names == {"collector", "tactician"})


def worst_lane(report: Report) -> str:
    if is_exact(report):
        return "exactly fair"
    return f"{worst_seat(report):.0%}" if report.wins_by_seat else NO_FIGURE


def value_of(figure: Estimate | None, style: str) -> str:
    return NO_FIGURE if figure is None else f"{figure.value:{style}}"


def _with_interval(figure: Estimate | None, style: str) -> str:
    if figure is None:
        return NO_FIGURE
    if style == ".2f" and 0 < figure.high < _TINY:
        style = ".3f"
    return f"{figure.value:{style}} ({figure.low:{style}} to {figure.high:{style}})"
