"""Checks a theme's keys: each by itself, then the names of cards, then keys that clash.

A value that is missing or ``None`` could not be read, and has been reported already.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import ceil

from bedlam_rules.base import closest, counted, fold, listed, quote, suggest
from bedlam_rules.theme.cards import LARGEST_HAND
from bedlam_rules.theme.keys import (
    BY_CARD,
    KEYS,
    TABLES,
    TEXT,
    Settings,
    needs_newer_release,
    path_of,
)
from bedlam_rules.theme.values import ByPicture, KeyPath, ProblemList, literal


def read_keys(data: object, problems: ProblemList) -> Settings:
    """Check data in a theme file's shape. A key that was tried, but wrongly, maps to ``None``."""
    if not isinstance(data, Mapping):
        problems.add((), f"a theme is a table of keys, not {quote(data)}")
        problems.finish()
    assert isinstance(data, Mapping)
    if too_new := needs_newer_release(data.get("format")):
        # Any other complaint could be about a key that the newer format allows.
        problems.add(("format",), too_new)
        problems.finish()
    settings: Settings = {}
    _read_table("", data, settings, problems)
    return settings


def _read_table(
    table: str, data: Mapping[object, object], settings: Settings, problems: ProblemList
) -> None:
    prefix = (table,) if table else ()
    for name, value in data.items():
        if not isinstance(name, str):
            problems.add(prefix, f"keys must be text, not {quote(name)}")
        elif not table and name in TABLES:
            if isinstance(value, Mapping):
                _read_table(name, value, settings, problems)
            else:
                keys = listed(_names_in(name), "or")
                fix = problems.advice(
                    f"write [{name}] on a line, and below it {keys}", f"its keys may be {keys}"
                )
                problems.add((name,), f"must be a table, not {literal(value)}; {fix}")
        elif name in _names_in(table):
            key = KEYS[".".join((*prefix, name))]
            settings[key.dotted] = key.kind.read(value, path_of(key.dotted), problems)
        else:
            report_stray(table, name, settings, problems)


@cache
def _names_in(table: str) -> list[str]:
    return [key.name for key in KEYS.values() if key.table == table]


def report_stray(table: str, name: str, settings: Settings, problems: ProblemList) -> None:
    """Report a key that does not belong in ``table``, saying what was probably meant."""
    here = _names_in(table) + ([] if table else list(TABLES))
    keys = [key.name for key in KEYS.values()]
    exact = fold(name[:70])
    meant = exact if exact in [*keys, *TABLES] else closest(name, here) or closest(name, keys)
    if name == "$schema" and problems.is_toml:
        message = "is for JSON files; in TOML, make the first line #:schema ./theme.schema.json"
    elif meant is None:
        message = f"unknown key; the keys here are {listed(here)}"
    elif meant in here:
        message = f"unknown key; did you mean {quote(meant)}?"
    else:
        message = _where_it_belongs(meant, table, problems)
        if meant != name:
            message = f"unknown key; did you mean {quote(meant)}? It {message}"
    problems.add((table, name) if table else (name,), message)
    if meant in {"name", "pictures", "extends"} and not (table and meant in here):
        settings.setdefault(meant, None)  # so that it is not also reported as missing


def _where_it_belongs(name: str, table: str, problems: ProblemList) -> str:
    home = next((key.table for key in KEYS.values() if key.name == name), "")
    if not problems.is_toml:
        right, wrong = (
            f"in {home_table}" if home_table else "at the top level" for home_table in (home, table)
        )
    elif name in {*TABLES, *BY_CARD, "phrases"}:
        return f"is a table of its own; write [{name}] on a line"
    else:
        right = f"under [{home}]" if home else "at the top of the file, above the first [table]"
        wrong = f"under [{table}]" if table else "at the top of the file"
    return f"belongs {right}, not {wrong}"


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
            own[table] = read_by_card(table, BY_CARD[table], own, known_cards, problems)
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
        where = "a card of the translated theme" if path[0] == "translation" else "in pictures"
        problems.add(path, f"{quote(name)} is not {where}; {suggest(name, known.values())}")
    return (known or {}).get(fold(name), name)


def read_by_card(
    table: str,
    kind: ByPicture,
    own: Settings,
    known: Mapping[str, str] | None,
    problems: ProblemList,
) -> dict[str, str]:
    """Read a table with a line for each card. ``known`` has the cards by their folded names."""
    key_names = {key.name for key in KEYS.values()}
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
        card for key, card in (known or {}).items() if key.replace(" ", "").startswith(fold(start))
    )
    return next(fitting, start)


def _check_equal_lengths(lanes: Sequence[Sequence[object] | None], problems: ProblemList) -> None:
    lengths = [len(lane) for lane in lanes if lane]
    for place, lane in enumerate(lanes):
        if lane and len(lane) != (usual := max(lengths, key=lengths.count)):
            found = f"lane {place + 1} has {counted(len(lane), 'square')}"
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


def check_clashes(settings: Settings, own: Settings, problems: ProblemList) -> None:
    """Report each clash at a key that ``own``, the source being read, sets."""

    def blame(*keys: str) -> KeyPath:
        return path_of(min(keys, key=lambda key: key not in own))

    if "board.length" in own and "board.lanes" in own:
        problems.add(("board", "length"), "cannot be set as well as lanes; remove one of the two")
    _check_players(settings, own, problems)
    if lack := _too_few_cards(settings):
        problems.add(blame("deck.hand", "deck.extras", "players.min", "pictures"), lack)
    for start, fault in _bad_jumps(settings):
        path = blame("board.jumps", "rules.keep_crown")
        problems.add((*path, str(start)) if "board.jumps" in own else path, fault)
    if (moves := settings.get("rules.moves")) and None not in moves and max(moves) <= 0:
        fix = f"try moves = {[*moves[:-1], 1]}"
        problems.add(("rules", "moves"), f"has no entry above 0, so nobody could finish; {fix}")
    overshoot = settings.get("rules.overshoot")
    if settings.get("rules.ties") == "play_on" and overshoot in {"stays", "bounces"}:
        why = (
            f'ties = "play_on" lets pieces pass the finish, which overshoot = "{overshoot}" forbids'
        )
        fix = 'set overshoot = "wins", or ties = "shared"'
        problems.add(blame("rules.overshoot", "rules.ties"), f"{why}; {fix}")


def _check_players(settings: Settings, own: Settings, problems: ProblemList) -> None:
    fewest, most = settings.get("players.min"), settings.get("players.max")
    lanes = settings.get("board.lanes")
    if fewest and most and fewest > most:
        if "players.min" in own:
            message = f"is {fewest}, but at most {most} can play; lower it, or allow more players"
            problems.add(("players", "min"), message)
        else:
            path = ("players", "max") if "players.max" in own else ("board", "lanes")
            message = f"allows {most} players, but players.min is {fewest}; lower that too"
            problems.add(path, message)
    if lanes and most and most > len(lanes):
        has = f"the board has {counted(len(lanes), 'lane')}"
        problems.add(("players", "max"), f"is {most}, but {has}; lower it, or list more lanes")


def _too_few_cards(settings: Settings) -> str | None:
    pictures, fewest = len(settings.get("pictures") or ()), settings.get("players.min")
    hand = settings.get("deck.hand", pictures)
    extras = sum(extra.count for extra in settings.get("deck.extras") or () if extra)
    needed = pictures + extras
    if not (hand and fewest) or fewest * hand >= needed:
        return None
    dealt = f"players.min = {fewest} and deck.hand = {hand} make a deck of {fewest * hand}"
    held = f"{pictures} pictures" + (f" and the {extras} cards of deck.extras" if extras else "")
    fixes = {
        f"deck.hand = {ceil(needed / fewest)}": needed <= fewest * LARGEST_HAND,
        f"players.min = {ceil(needed / hand)}": needed <= hand * (settings.get("players.max") or 0),
    }
    fewer = (
        f"deck.hand = {LARGEST_HAND} with at most {fewest * LARGEST_HAND - pictures} extra cards"
    )
    fix = listed([fix for fix, fits in fixes.items() if fits] or [fewer], "or")
    return f"{dealt}, too small for {held}; try {fix}"


def _bad_jumps(settings: Settings) -> Iterator[tuple[int, str]]:
    jumps, lanes = dict(settings.get("board.jumps") or ()), settings.get("board.lanes", ())
    length = settings.get("board.length") if lanes == () else lanes and len(lanes[0])
    if not length:
        return
    far_end, finish = length - 1, 2 * (length - 1)
    board = f"board.{'lanes' if lanes else 'length'} puts the finish at {finish}"
    for start, end in jumps.items():
        jump = f"board.jumps has {start} = {end}"
        if not 0 < start < finish:
            yield start, f"{jump}, but {board}; start it from 1 to {finish - 1}"
        elif end > finish:
            yield start, f"{jump}, but {board}; end it from 0 to {finish}"
        elif end in jumps:
            squares = set(range(finish + 1)) - set(jumps)
            free = min(squares, key=lambda square: (square < end, abs(square - end)), default=0)
            yield start, f"{jump}, but a jump starts at {end}; try {start} = {free}"
        elif settings.get("rules.keep_crown") and start >= far_end > end:
            fix = f"end it at {far_end} or more, or set keep_crown = false"
            yield start, f"{jump}, which would take a crown that rules.keep_crown protects; {fix}"
