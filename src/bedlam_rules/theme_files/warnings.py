"""Finds what is legal in a theme but probably not what its designer meant."""

import os
from pathlib import Path

from bedlam_rules.core import (
    Outcome,
    Problem,
    ProblemList,
    Theme,
    ThemeError,
    fewest_players_for,
    fold,
    has_listed_lanes,
    listed,
    quote,
)
from bedlam_rules.theme_files import discovery
from bedlam_rules.theme_files.decoding import read_text
from bedlam_rules.theme_files.parsing import parse_toml


def find_warnings(theme: Theme, path: Path, places: tuple[Path, ...]) -> tuple[Problem, ...]:
    """List the doubts about a valid theme that was read from ``path``."""
    data, problems = parse_toml(read_text(path), str(path))
    _check_reach(theme, problems)
    _check_thousands(data.get("rules"), problems)
    _check_lanes(theme, problems)
    if fold(str(data.get("extends", "")).strip()) != fold(path.stem):  # else hiding is the point
        _check_hiding(path, places, problems)
    return tuple(problems.found)


def _check_reach(theme: Theme, problems: ProblemList) -> None:
    rules, pictures, most = theme.rules, len(theme.pictures), theme.players.max
    set_size = min(rules.set_size, most, pictures - 1)
    bonus_needs = min(rules.bonus_needs, most, pictures - set_size)
    if bonus_needs == 1 and set_size > 2:  # leave room below the bonus for the twist
        set_size, bonus_needs = set_size - 1, min(rules.bonus_needs, 2)
    room = f"a hand has {pictures} cards and the deck at most {most} of a picture"
    values = [f"bonus_needs = {bonus_needs}", f"set_size = {set_size}"]
    values += ["penalty_without_match = true"] if bonus_needs == 1 else []
    fix = f"try {listed(values)} under [rules]"

    def unreachable(outcome: Outcome) -> bool:
        fewest = fewest_players_for(outcome, rules, pictures)
        return fewest is None or fewest > most

    if unreachable(Outcome.BONUS):
        needs = f"it takes {rules.bonus_needs} matches and a set of {rules.set_size}"
        problems.add(
            ("rules", "bonus_needs"), f"nobody can win a bonus: {needs}, but {room}; {fix}"
        )
    if unreachable(Outcome.PENALTY):
        key, why = "set_size", f"it takes a set of {rules.set_size} and too few matches, but {room}"
        if rules.bonus_needs == 1 and not rules.penalty_without_match:
            key, why = "bonus_needs", "one match is already enough for a bonus"
        problems.add(("rules", key), f"the twist can never happen: {why}; {fix}")


def _check_thousands(rules: object, problems: ProblemList) -> None:
    if (
        isinstance(rules, dict)
        and isinstance(limit := rules.get("turn_limit"), float)
        and 0 < limit <= 10
    ):
        fix = f"write {limit:.0f} with no point, or {limit:.0f}000 if it marks thousands"
        problems.add(("rules", "turn_limit"), f"is read as {limit:.0f}; {fix}")


def _check_lanes(theme: Theme, problems: ProblemList) -> None:
    lanes = theme.board.lanes if has_listed_lanes(theme) else ()
    for place, lane in enumerate(lanes):
        if (first := lanes.index(lane)) < place:
            alike = f"lanes {first} and {place} (counting from 0) are alike"
            fresh = [name for name in theme.pictures if (name, *lane[1:]) not in lanes]
            fix = f"try starting one on {listed(map(quote, fresh[:2]), 'or')}"
            message = f"{alike}, so their players will want the same cards"
            problems.add(("board", "lanes", place), f"{message}; {fix if fresh else 'change one'}")


def _check_hiding(path: Path, places: tuple[Path, ...], problems: ProblemList) -> None:
    real = os.path.realpath(path)
    try:
        rivals = [os.path.realpath(other) for other in discovery.files_named(path.stem, places)]
    except ThemeError:  # another source's fault is not this file's
        return
    if real in rivals:
        hidden = rivals[rivals.index(real) + 1 :]
    else:  # a draft: an installed copy of itself is no rival
        hidden = [other for other in rivals if not _is_copy(Path(real), Path(other), places)]
    if hidden:
        fix = f"rename this file, say to my-{path.name}, or add extends = {quote(path.stem)}"
        problems.add((), f"the name {quote(path.stem)} hides the theme in {hidden[0]}; {fix}")


def _is_copy(draft: Path, other: Path, places: tuple[Path, ...]) -> bool:
    in_package = str(other.parent) not in map(os.path.realpath, places)
    try:
        return (in_package and draft.parent.name == other.parent.name) or (
            read_text(draft) == read_text(other)
        )
    except ThemeError:
        return False
