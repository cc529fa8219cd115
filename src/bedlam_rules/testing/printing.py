"""Makes Hypothesis print our values as Python that rebuilds them.

A ``repr`` stays short and free of secrets, for logs. A failing example has to show everything.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import attrs
from hypothesis import currently_in_test_context, note
from hypothesis.vendor.pretty import RepresentationPrinter

from bedlam_rules.base import ErrorCode
from bedlam_rules.core import Outcome, Phase, State
from bedlam_rules.display import text
from bedlam_rules.hosting import Action, Call, NextTurn, Record, View, sample_state
from bedlam_rules.hosting.actions import Host
from bedlam_rules.hosting.snapshots import snapshot_of
from bedlam_rules.theme import Theme
from bedlam_rules.theme.keys import BY_CARD, DEFAULTS, KEYS, nest
from bedlam_rules.theme.theme import has_listed_lanes, settings_of
from bedlam_rules.theme_files.discovery import shipped_folder
from bedlam_rules.theme_files.loading import read_theme


def print_as_python() -> None:
    """Add the ``_repr_pretty_`` method that Hypothesis looks for."""
    sources: dict[type, Callable[[Any], str]] = {
        Theme: _theme,
        State: _state,
        View: lambda seen: f"view({_state(sample_state(seen, seed=0))}, {seen.seat})",
        Record: _record,
        NextTurn: _action,
        Host: repr,
        **dict.fromkeys(
            (ErrorCode, Outcome), lambda member: f"{type(member).__name__}.{member.name}"
        ),
    }
    for kind, source in sources.items():
        setattr(kind, "_repr_pretty_", _printer(source))  # noqa: B010  (not an attribute to mypy)


def note_board(game: State | View, *heading: str) -> None:
    """Have a failure show the board and the hands. They are drawn only if it is reported."""
    if currently_in_test_context():
        note(_Board(game, heading))


@attrs.frozen
class _Board:
    game: State | View
    heading: tuple[str, ...]

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        lines = [*self.heading, repr(self.game), *text(self.game).split("\n")]
        printer.text("\n".join(f"# {line}".rstrip() for line in lines))


def _action(action: Action) -> str:
    if isinstance(action, NextTurn) and action.seed is not None:
        return f"NextTurn({action.seed})"  # its repr hides the seed
    return repr(action)


def _record(record: Record) -> str:
    steps = ", ".join(f"({sender!r}, {_action(action)})" for sender, action in record.steps)
    return f"Record({_state(record.start)}, [{steps}])"


def _printer(source: Callable[[Any], str]) -> Callable[[Any, Any, bool], None]:
    def print_value(value: Any, printer: Any, _cycle: bool) -> None:
        # IPython calls this method too. There it would show secrets, and a view's invented hands.
        is_hypothesis = isinstance(printer, RepresentationPrinter)
        printer.text(source(value) if is_hypothesis else repr(value))

    return print_value


@cache
def _shipped() -> dict[Theme, str]:
    return {read_theme(path): path.stem for path in sorted(shipped_folder().glob("*.toml"))}


def _theme(theme: Theme) -> str:
    if name := _shipped().get(theme):
        return f'load_theme("{name}")'
    implied = DEFAULTS | {"words.steps": theme.words.step + "s"}
    implied |= {table: {} for table in BY_CARD}
    if has_listed_lanes(theme):
        implied["players.max"] = len(theme.board.lanes)
    changed = {key: value for key, value in settings_of(theme).items() if value != implied.get(key)}
    data = nest({key: KEYS[key].write(value) for key, value in changed.items() if key != "format"})
    return f"Theme.from_data({data!r})"


def _state(state: State) -> str:
    saved = snapshot_of(state)
    progress = saved.progress_before or saved.progress
    options = {
        "level": (str(saved.level), "main"),
        "lanes": (list(saved.lanes), list(range(state.players))),
        "progress": (list(progress), [0] * state.players),
        "turn": (saved.turn, 1),
    }
    given = "".join(
        f", {name}={value!r}" for name, (value, usual) in options.items() if value != usual
    )
    source = f"arrange({_theme(saved.theme)}, {list(saved.hands)!r}{given})"
    for seat, cards in enumerate(saved.calls):
        if cards:
            source = f"step({source}, {seat}, {Call(cards)!r})[0]"
    if saved.phase is not Phase.SWAPPING:
        source = f"score_turn({source})"
    for seat, push in saved.choices:
        source = f"apply_bonus({source}, {seat}, push={push})"
    return source
