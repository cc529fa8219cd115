"""What ``tune`` found, as text."""

from collections.abc import Sequence

from bedlam_rules.base import counted, listed
from bedlam_rules.design import (
    RISK_PER_LOOK,
    Report,
    Tuning,
    is_fairer,
    mean_minutes,
    worst_seat_range,
)
from bedlam_rules.display import table

_KEPT = "The board is already as good as any that was found, so it is kept."


def before_and_after(tuning: Tuning) -> list[str]:
    """Give a row for each number of players, and say what became of the board."""
    old, new = tuning.before, tuning.after
    is_kept = tuning.theme == old[0].theme
    boards = {"": old} if is_kept else {" before": old, " after": new}
    columns = {
        "players": [str(it.players) for it in old],
        "games": [f"{it.games:,}" for it in old],
        **{f"worst seat{when}": _worst_seats(reports) for when, reports in boards.items()},
        **{f"minutes{when}": list(map(_minutes, reports)) for when, reports in boards.items()},
    }
    bots = listed(dict.fromkeys(old[0].bots))
    return [
        f"Played at the {old[0].level} level by {bots} bots, "
        f"with {counted(old[0].chances, 'chance')} a turn.",
        "Worst seat: 10% means that some seat wins a tenth more or less often than it should.",
        "In brackets: where the true figure lies, with 99% confidence.",
        "",
        *table([list(columns), *zip(*columns.values(), strict=True)]),
        "",
        *([_KEPT] if is_kept else _changes(old, new)),
        _which_lanes(tuning),
    ]


def verdict(tuning: Tuning, minutes: float | None) -> list[str]:
    """Say whether the aim is met, and if not, why not."""
    if tuning.verdict == "met":
        length = f", and the average game is within 10% of {minutes:g} minutes" if minutes else ""
        return [f"Every seat is within 5% of a fair share{length}. It meets the aim."]
    if tuning.verdict == "missed":
        return [
            "This is the best that was found, but it does not meet the aim.",
            *tuning.shortfalls,
        ]
    return ["There were too few games to tell whether it meets the aim.", *tuning.shortfalls]


def _changes(old: Sequence[Report], new: Sequence[Report]) -> list[str]:
    lines = []
    was, now = old[0].theme.board.length, new[0].theme.board.length
    if was != now:
        lines.append(f"Lanes were {was} squares long, and are now {now}.")
        if new[0].theme.board.jumps:
            lines.append(
                f"The jumps keep their numbers, but the far end has moved from {was - 1} to "
                f"{now - 1}. See that they are still where you want them."
            )
    if len(old) > 1 and all(it.minutes for it in (*old, *new)):
        took, takes = mean_minutes(old), mean_minutes(new)
        lines.append(f"On average, games took {took:.1f} minutes, and now take {takes:.1f}.")
    if is_fairer(new, old, RISK_PER_LOOK):
        lines.append("The new board is fairer than the old, by more than chance could explain.")
    elif is_fairer(old, new, RISK_PER_LOOK):
        lines.append("The new board is less fair than the old, by more than chance could explain.")
    else:
        lines.append("These games do not show that either board is fairer than the other.")
    return lines


def _which_lanes(tuning: Tuning) -> str:
    fewest = tuning.after[0].players
    if fewest == len(tuning.theme.board.lanes):
        return "These figures are for games on all of the lanes."
    return f"These figures are for the first lanes: {fewest} players should use the first {fewest}."


def _worst_seats(reports: Sequence[Report]) -> list[str]:
    cells = []
    for report in reports:
        worst = worst_seat_range(report, RISK_PER_LOOK, among=len(reports))
        figures = f"{worst.value:.1%} ({worst.low:.1%} to {worst.high:.1%})"
        cells.append(figures if report.wins_by_seat else "-")
    return cells


def _minutes(report: Report) -> str:
    return f"{report.minutes.value:.1f}" if report.minutes else "-"
