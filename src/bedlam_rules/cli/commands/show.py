"""``bedlam-rules show``."""

from argparse import Namespace

from bedlam_rules.cli.console import console_encoding, say
from bedlam_rules.cli.theme_lookup import choose_theme
from bedlam_rules.core import Level, Outcome, Theme, judge
from bedlam_rules.display import lane_table, legend, table
from bedlam_rules.theme_files import dump_theme


def run(arguments: Namespace) -> int:
    """Print every value after inheritance, the board and the scoring table."""
    theme = choose_theme(arguments.theme)
    say(*dump_theme(theme).split("\n"))
    say(
        "The board, start square first",
        "",
        *legend(theme, console_encoding()),
        *lane_table(theme, console_encoding()),
        "",
    )
    say(f"Scoring, in {theme.words.steps}", "", *table(_scoring(theme), "  "))
    return 0


def _scoring(theme: Theme) -> list[list[str]]:
    words, size = theme.words, len(theme.pictures)
    rows = [["matches", words.main, f"{words.advanced}, no set", f"{words.advanced}, with a set"]]
    for matches in range(min(size, theme.players.max) + 1):
        has_room = matches + theme.rules.set_size <= size
        rows.append(
            [
                str(matches),
                _move(theme, Level.MAIN, matches, has_set=False),
                _move(theme, Level.ADVANCED, matches, has_set=False),
                _move(theme, Level.ADVANCED, matches, has_set=True) if has_room else "impossible",
            ]
        )
    return rows


def _move(theme: Theme, level: Level, matches: int, *, has_set: bool) -> str:
    steps, outcome = judge(theme.rules, level, matches, has_set)
    words = f"forward {steps}" if steps > 0 else f"back {-steps}" if steps else "stay"
    return f"{words} and a bonus of {theme.rules.bonus}" if outcome is Outcome.BONUS else words
