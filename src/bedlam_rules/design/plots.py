"""Draws reports. Matplotlib is imported only when a plot is asked for."""

import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import cycle
from typing import TYPE_CHECKING, Any

from bedlam_rules.base import counted, listed, require_extra
from bedlam_rules.design.statistics import Report, worst_seat, worst_seat_by_chance
from bedlam_rules.design.survey import Survey, is_of_one_game
from bedlam_rules.display.lettering import xml_safe
from bedlam_rules.theme import Theme

_FIRST_CHOICE = "DejaVu Sans"  # comes with Matplotlib


def fonts_for(text: str) -> tuple[list[str], str]:
    """Give font families that between them cover ``text``, and the characters that none does."""
    from matplotlib import font_manager

    families: list[str] = []
    missing = {char for char in text if char.isprintable()}
    fonts = sorted(
        font_manager.fontManager.ttflist,
        key=lambda font: (font.name != _FIRST_CHOICE, "Sans" not in font.name, font.name),
    )
    for font in fonts:
        # The Last Resort font has a box for every character; colour emoji cannot be scaled.
        if missing and font.style == "normal" and not font.name.startswith("Last Resort"):
            with suppress(OSError, RuntimeError):
                face = font_manager.get_font(font.fname)
                found = {
                    char for char in missing if face.scalable and face.get_char_index(ord(char))
                }
                if found and font.name not in families:
                    families.append(font.name)
                    missing -= found
    return families or [_FIRST_CHOICE], "".join(sorted(missing))


if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
else:
    Figure = Any  # so that get_type_hints() needs no Matplotlib

_BAR, _INK, _SHADE = "#6a9fcb", "#222222", "#e4e4e4"
_LABELLED_UP_TO = 30  # squares; past this, cells are too narrow for their numbers
_LONGEST_LABEL = 22


def shown_text(*reports: Report) -> str:
    """All of the themes' own text that a plot shows."""
    themes = [report.theme for report in reports]
    words = (theme.words.main + theme.words.advanced + theme.words.steps for theme in themes)
    names = (name for theme in themes for name in (theme.name, *theme.pictures))
    return "".join([*names, *words])


def plot(report: Report, /, *others: Report) -> "Figure":
    """Draw game lengths, wins by lane and the board, a row for each report.

    Write the figure out with its ``savefig``. Names are drawn as they are, never as mathematics,
    and the look is the same whatever style Matplotlib is set to.
    """
    titled = [
        (_title(each.theme.name, each, f"{listed(dict.fromkeys(each.bots))} bots"), each)
        for each in (report, *others)
    ]
    return _in_detail(titled)


def plot_surveys(surveys: Mapping[str, Survey]) -> "Figure":
    """Draw some drafts: in detail for one number of players, or else against that number."""
    titled = [
        (_title(name, report, case.table.name), report)
        for name, survey in surveys.items()
        for case, report in survey.items()
    ]
    return _in_detail(titled) if is_of_one_game(surveys.values()) else _by_number(titled)


def _in_detail(titled: Sequence[tuple[str, Report]]) -> "Figure":
    with _figure(titled, 4.2 * len(titled)) as figure:
        rows = figure.subfigures(len(titled), 1, squeeze=False)[:, 0]
        longest = max(max(report.lengths, default=1) for _, report in titled)
        for row, (title, report) in zip(rows, titled, strict=True):
            row.suptitle(f"{title}, {counted(report.games, 'game')} for {report.players}", size=14)
            lengths, wins, board, key = row.subplots(1, 4, width_ratios=(3, 3, 4.5, 1.9))
            _draw_lengths(lengths, report, longest)
            _draw_wins(wins, report)
            _draw_board(board, report.theme, report.players)
            _draw_key(key, report.theme)
    return figure


def _by_number(titled: Sequence[tuple[str, Report]]) -> "Figure":
    """Draw the main figures against the number of players, with a line for each title."""
    lines = defaultdict[str, list[Report]](list)
    for title, report in titled:
        if report.turns:
            lines[title].append(report)
    numbers = sorted({report.players for _, report in titled})
    measures: dict[str, Callable[[Any], float]] = {
        "Minutes of swapping": lambda report: report.minutes.value,
        "Matches a turn": lambda report: report.matches.value,
        "% of games tied": lambda report: 100 * report.ties.value,
        "Worst lane, % off (grey: by chance)": lambda report: 100 * worst_seat(report),
    }
    with _figure(titled, 4.2) as figure:
        panels = figure.subplots(1, len(measures))
        _draw_chance(panels[-1], [report for line in lines.values() for report in line])
        for axes, (title, measure) in zip(panels, measures.items(), strict=True):
            for (label, line), marker in zip(lines.items(), cycle("osD^v")):
                players = [report.players for report in line]
                axes.plot(players, list(map(measure, line)), marker=marker, label=f" {label}")
            axes.set(title=title, xlabel="players", xticks=numbers)
            axes.set_ylim(0, 1.1 * axes.get_ylim()[1])
            axes.spines[["top", "right"]].set_visible(False)
        figure.legend(
            *panels[0].get_legend_handles_labels(),
            loc="outside upper center",
            ncols=4,
            frameon=False,
        )
    return figure


def _draw_chance(axes: "Axes", reports: Sequence[Report]) -> None:
    """Shade the worst seats that luck alone would give a fair board."""
    counts = sorted({report.players for report in reports})
    reach = [
        100 * max(worst_seat_by_chance(report) for report in reports if report.players == players)
        for players in counts
    ]
    axes.bar(counts, reach, width=1, color=_SHADE)


def _title(name: str, report: Report, whom: str) -> str:
    return xml_safe(f"{name}: {getattr(report.theme.words, report.level)}, {whom}")


@contextmanager
def _figure(titled: Sequence[tuple[str, Report]], height: float) -> Iterator["Figure"]:
    require_extra("design", "plots need", "Matplotlib")
    from matplotlib import style
    from matplotlib.figure import Figure
    from matplotlib.patches import Rectangle

    text = "".join(title + shown_text(report) for title, report in titled)
    families, _ = fonts_for("".join(map(chr, range(32, 127))) + text)
    with style.context(["default", {"font.family": families, "text.parse_math": False}]):
        figure = Figure(figsize=(15, height), layout="constrained")
        # savefig takes its background from whatever style is set by then, so bring one along.
        figure.add_artist(Rectangle((0, 0), 1, 1, color="white", zorder=-1, in_layout=False))
        yield figure
        with warnings.catch_warnings(action="ignore"):  # a missing glyph is for savefig to report
            figure.draw_without_rendering()  # makes the ticks, in this style


def _draw_lengths(axes: "Axes", report: Report, longest: int) -> None:
    axes.bar(list(report.lengths), list(report.lengths.values()), width=0.9, color=_BAR)
    stalled = f" ({report.stalled:,} stalled)" if report.stalled else ""
    axes.set(title=f"Game length{stalled}", xlabel="turns", ylabel="games", xlim=(0, longest + 1))
    axes.locator_params(integer=True)
    axes.spines[["top", "right"]].set_visible(False)


def _draw_wins(axes: "Axes", report: Report) -> None:
    for lane, wins in enumerate(report.wins_by_seat, 1):
        reach = [[100 * (wins.value - wins.low)], [100 * (wins.high - wins.value)]]
        axes.bar(lane, 100 * wins.value, yerr=reach, color=_BAR, ecolor=_INK, capsize=3)
    fair = (1 - report.stalled / report.games) / report.players
    axes.axhline(100 * fair, color=_INK, linestyle="--", linewidth=1)
    axes.set(title="Wins by lane (dashes: a fair share)", xlabel="lane")
    axes.set(ylabel="% of games won, with 95% interval", xlim=(0.3, report.players + 0.7))
    axes.set_xticks(range(1, report.players + 1))
    axes.tick_params(axis="x", labelsize=10 if report.players <= 12 else 8)
    axes.set_ylim(bottom=0)
    axes.spines[["top", "right"]].set_visible(False)


def _colour(picture: int) -> tuple[float, ...]:
    from matplotlib import colormaps

    palette = [*map(colormaps["Set3"], range(12)), *map(colormaps["tab20b"], (2, 6, 14, 18))]
    return tuple(palette[picture])


def _draw_board(axes: "Axes", theme: Theme, players: int) -> None:
    lanes = [list(map(theme.pictures.index, lane)) for lane in theme.board.lanes[:players]]
    colours = list(map(_colour, range(len(theme.pictures))))
    cells = [[colours[picture] for picture in lane] for lane in lanes]
    axes.imshow(cells, aspect="auto", interpolation="nearest")
    if theme.board.length <= _LABELLED_UP_TO:
        for row, lane in enumerate(lanes):
            for square, picture in enumerate(lane):
                axes.text(square, row, str(picture + 1), ha="center", va="center", size=8)
    axes.set(
        title="The lanes in play",
        xlabel=f"{xml_safe(theme.words.steps)} from the start",
        ylabel="lane",
    )
    axes.locator_params(axis="x", integer=True)
    axes.set_yticks(range(players), map(str, range(1, players + 1)))


def _draw_key(axes: "Axes", theme: Theme) -> None:
    for place, name in enumerate(theme.pictures):
        swatch = {"facecolor": _colour(place), "edgecolor": "none", "pad": 2}
        label = name if len(name) <= _LONGEST_LABEL else name[: _LONGEST_LABEL - 3] + "..."
        axes.text(0.06, place, f"{place + 1:2}", ha="center", va="center", size=8, bbox=swatch)
        axes.text(0.17, place, xml_safe(label), va="center", size=9)
    axes.set_ylim(max(len(theme.pictures), 10) - 0.5, -0.5)
    axes.set_axis_off()
