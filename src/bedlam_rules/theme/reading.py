"""Reads the keys that one source sets, each by itself."""

from collections.abc import Mapping
from functools import cache

from bedlam_rules.base import closest, fold, listed, quote
from bedlam_rules.theme.keys import BY_CARD, KEYS, TABLES, Settings, needs_newer_release, path_of
from bedlam_rules.theme.problems import ProblemList
from bedlam_rules.theme.value_types import literal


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
        right, wrong = (f"in {it}" if it else "at the top level" for it in (home, table))
    elif name in {*TABLES, *BY_CARD, "phrases"}:
        return f"is a table of its own; write [{name}] on a line"
    else:
        right = f"under [{home}]" if home else "at the top of the file, above the first [table]"
        wrong = f"under [{table}]" if table else "at the top of the file"
    return f"belongs {right}, not {wrong}"
