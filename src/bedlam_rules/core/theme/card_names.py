"""Checks the keys that name pictures: ``pictures`` itself, ``symbols`` and ``board.lanes``."""

from collections.abc import Mapping, Sequence

from bedlam_rules.core.text import counted, fold, quote, suggest
from bedlam_rules.core.theme.keys import KEYS, TEXT, Settings
from bedlam_rules.core.theme.problems import KeyPath, ProblemList
from bedlam_rules.core.theme.reading import report_stray

_LANES = ("board", "lanes")


def check_pictures(own: Settings, inherited: Sequence[str] | None, problems: ProblemList) -> None:
    """Check ``own``, and respell its symbols and lanes as the list of pictures spells them."""
    pictures = own.get("pictures", inherited)
    if own.get("pictures"):
        _check_distinct(own["pictures"], problems)
    # With a picture unread, any name might be the missing one, so none is called unknown.
    known = {fold(name): name for name in pictures} if pictures and all(pictures) else None
    if own.get("symbols"):
        own["symbols"] = _read_symbols(own, known, problems)
    if own.get("board.lanes"):
        _check_equal_lengths(own["board.lanes"], problems)
        own["board.lanes"] = _read_lanes(own["board.lanes"], known, problems)


def _check_distinct(pictures: Sequence[str | None], problems: ProblemList) -> None:
    seen: dict[str, str] = {}
    for place, name in enumerate(pictures):
        if name is None:
            continue
        if fold(name) in seen:
            message = f"{quote(name)} repeats {quote(seen[fold(name)])}; rename or remove one"
            problems.add(("pictures", place), message)
        seen.setdefault(fold(name), name)


def _look_up(
    name: str, known: Mapping[str, str] | None, path: KeyPath, problems: ProblemList
) -> str:
    if known is not None and fold(name) not in known:
        problems.add(path, f"{quote(name)} is not in pictures; {suggest(name, known.values())}")
    return (known or {}).get(fold(name), name)


def _read_symbols(
    own: Settings, known: Mapping[str, str] | None, problems: ProblemList
) -> dict[str, str]:
    key_names = {key.name for key in KEYS.values()}
    symbols: dict[str, str] = {}
    for written, value in own["symbols"].items():
        path = ("symbols", written)
        if written in key_names and written not in (known or ()):
            report_stray("symbols", written, own, problems)
        elif name := TEXT.read(written, path, problems):
            picture = _look_up(name, known, path, problems)
            if picture in symbols:
                problems.add(path, f"{quote(picture)} already has a symbol; remove one of the two")
            symbols[picture] = TEXT.read(value, path, problems) or ""
    return symbols


def _check_equal_lengths(lanes: Sequence[Sequence[object] | None], problems: ProblemList) -> None:
    lengths = [len(lane) for lane in lanes if lane]
    for place, lane in enumerate(lanes):
        if lane and len(lane) != (usual := max(lengths, key=lengths.count)):
            found = f"lane {place} (counting from 0) has {counted(len(lane), 'square')}"
            problems.add((*_LANES, place), f"{found}, but another has {usual}; make them equal")


def _read_lanes(
    lanes: Sequence[Sequence[str | None] | None],
    known: Mapping[str, str] | None,
    problems: ProblemList,
) -> tuple[tuple[str, ...], ...]:
    spelling: dict[str, str] = {}  # also keeps one slip, copied down the board, to one problem
    for place, lane in enumerate(lanes):
        for square, name in enumerate(lane or ()):
            if name and name not in spelling:
                spelling[name] = _look_up(name, known, (*_LANES, place, square), problems)
    return tuple(tuple(spelling[name] for name in lane or () if name) for lane in lanes)
