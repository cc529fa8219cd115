"""Checks the keys that name cards: the two lists, the symbols, the colours and the lanes."""

from collections.abc import Mapping, Sequence

from bedlam_rules.base import counted, fold, quote, suggest
from bedlam_rules.theme.keys import BY_CARD, KEYS, TEXT, Settings, path_of
from bedlam_rules.theme.problems import KeyPath, ProblemList
from bedlam_rules.theme.reading import report_stray

_LANES = ("board", "lanes")


def check_card_names(own: Settings, parent: Settings, problems: ProblemList) -> None:
    """Check ``own``, and respell the cards that it names as the lists of cards spell them."""
    settings = parent | own
    pictures, extras = settings.get("pictures"), settings.get("deck.extras", ())
    extra_names = [extra and extra.name for extra in extras or ()]
    _check_distinct(pictures or (), extra_names, own, problems)
    # With a card unread, any name might be the missing one, so none is called unknown.
    known = {fold(name): name for name in pictures} if pictures and all(pictures) else None
    known_extras = {fold(name): name for name in extra_names if name}
    known_cards = known | known_extras if known and extras is not None and all(extras) else None
    for table in BY_CARD:
        if own.get(table):
            own[table] = _read_by_card(table, own, known_cards, problems)
    if own.get("board.lanes"):
        _check_equal_lengths(own["board.lanes"], problems)
        own["board.lanes"] = _read_lanes(own["board.lanes"], known, known_extras, problems)


def _check_distinct(
    pictures: Sequence[str | None],
    extras: Sequence[str | None],
    own: Settings,
    problems: ProblemList,
) -> None:
    seen: dict[str, tuple[str, KeyPath]] = {}
    for key, names in (("pictures", pictures), ("deck.extras", extras)):
        for place, name in enumerate(names):
            if name is None:
                continue
            path = (*path_of(key), place)
            first, first_path = seen.setdefault(fold(name), (name, path))
            if first_path == path:
                continue
            message = f"{quote(name)} repeats {quote(first)}; rename or remove one"
            if key != "pictures":
                other = "pictures" if first_path[0] == "pictures" else "the same list"
                clash = f"{quote(name)} in deck.extras repeats {quote(first)} in {other}"
                message = f"{clash}; rename one, say to {quote(f'{name[:60]} 2')}"
            problems.add(path if key in own else first_path, message)


def _look_up(
    name: str, known: Mapping[str, str] | None, path: KeyPath, problems: ProblemList
) -> str:
    if known is not None and fold(name) not in known:
        problems.add(path, f"{quote(name)} is not in pictures; {suggest(name, known.values())}")
    return (known or {}).get(fold(name), name)


def _read_by_card(
    table: str, own: Settings, known: Mapping[str, str] | None, problems: ProblemList
) -> dict[str, str]:
    kind, key_names = BY_CARD[table], {key.name for key in KEYS.values()}
    by_card: dict[str, str] = {}
    for written, value in own[table].items():
        path = (table, written)
        if written in key_names and written not in (known or ()):
            report_stray(table, written, own, problems)
        elif problems.is_toml and isinstance(value, Mapping) and value:  # split at its dot
            name = _dotted_name(f"{written}.{next(iter(value))}", known)
            problems.add(path, f"a name with a dot goes in quotes: write {quote(name)} = ...")
        elif name := TEXT.read(written, path, problems) or "":
            card = _look_up(name, known, path, problems)
            if card in by_card:
                twice = f"{quote(card)} already has a {kind.noun}; remove one of the two"
                problems.add(path, twice)
            by_card[card] = kind.item.read(value, path, problems) or ""
    return by_card


def _dotted_name(start: str, known: Mapping[str, str] | None) -> str:
    fitting = (
        it for key, it in (known or {}).items() if key.replace(" ", "").startswith(fold(start))
    )
    return next(fitting, start)


def _check_equal_lengths(lanes: Sequence[Sequence[object] | None], problems: ProblemList) -> None:
    lengths = [len(lane) for lane in lanes if lane]
    for place, lane in enumerate(lanes):
        if lane and len(lane) != (usual := max(lengths, key=lengths.count)):
            found = f"lane {place} (counting from 0) has {counted(len(lane), 'square')}"
            problems.add((*_LANES, place), f"{found}, but another has {usual}; make them equal")


def _read_lanes(
    lanes: Sequence[Sequence[str | None] | None],
    known: Mapping[str, str] | None,
    extras: Mapping[str, str],
    problems: ProblemList,
) -> tuple[tuple[str, ...], ...]:
    spelling: dict[str, str] = {}  # also keeps one slip, copied down the board, to one problem
    for place, lane in enumerate(lanes):
        for square, name in enumerate(lane or ()):
            if not name or name in spelling:
                continue
            path = (*_LANES, place, square)
            if known and fold(name) in extras.keys() - known.keys():
                fix = f"use one of the pictures, such as {quote(next(iter(known.values())))}"
                problems.add(path, f"{quote(name)} is in deck.extras, which no square shows; {fix}")
                spelling[name] = name
            else:
                spelling[name] = _look_up(name, known, path, problems)
    return tuple(tuple(spelling[name] for name in lane or () if name) for lane in lanes)
