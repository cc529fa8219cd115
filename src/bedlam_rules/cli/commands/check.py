"""``bedlam-rules check``."""

from argparse import Namespace

import attrs

from bedlam_rules.base import Problem, ThemeError, counted
from bedlam_rules.cli.console import say, say_json
from bedlam_rules.cli.theme_lookup import theme_path
from bedlam_rules.theme_files import folders, read_found
from bedlam_rules.theme_files.warnings import find_warnings


@attrs.frozen
class _Result:
    theme: str
    ok: bool
    problems: tuple[Problem, ...] = ()
    warnings: tuple[Problem, ...] = ()


def run(arguments: Namespace) -> int:
    """Check each theme, whatever is wrong with the others."""
    results = [_check(typed, strict=arguments.strict) for typed in arguments.themes]
    ok = all(result.ok for result in results)
    if arguments.json:
        say_json({"ok": ok, "themes": [attrs.asdict(result) for result in results]})
    else:
        for result in results:
            _report(result)
    return 0 if ok else 1


def _check(typed: str, *, strict: bool) -> _Result:
    try:
        path = theme_path(typed)
        warnings = find_warnings(read_found(path), path, folders(()))
    except ThemeError as error:
        return _Result(typed, ok=False, problems=error.problems)
    return _Result(typed, ok=not (strict and warnings), warnings=warnings)


def _report(result: _Result) -> None:
    for severity, problems in (("error", result.problems), ("warning", result.warnings)):
        for problem in problems:  # as compilers write it, so that editors can jump to the line
            text = ": ".join(filter(None, [severity, problem.key, problem.message]))
            say(str(Problem(problem.source, problem.line, None, text)))
    if result.ok:
        doubts = f", with {counted(len(result.warnings), 'warning')}" if result.warnings else ""
        say(f"{result.theme}: ok{doubts}")
    elif result.warnings:
        doubts = counted(len(result.warnings), "warning")
        say(f"{result.theme}: fails --strict, with {doubts}")
