"""``bedlam-rules show``."""

from argparse import Namespace

from bedlam_rules.cli.console import console_encoding, say
from bedlam_rules.cli.theme_lookup import choose_theme
from bedlam_rules.core import Outcome
from bedlam_rules.display import Verdict, lane_table, legend, scoring_table, table
from bedlam_rules.theme import Theme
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
    say(*(f"  Each {it.name} held adds {it.move:+}." for it in theme.deck.extras if it.move))
    return 0


def _scoring(theme: Theme) -> list[list[str]]:
    words = theme.words
    advanced = [f"{words.advanced}, {sets}" for sets in ("no set", "with a set")]
    return [
        ["matches", words.main, *advanced * theme.rules.advanced_level],
        *(
            [str(matches), *(_move(theme, verdict) for verdict in verdicts)]
            for matches, verdicts in scoring_table(theme, theme.players.max).items()
        ),
    ]


def _move(theme: Theme, verdict: Verdict | None) -> str:
    if verdict is None:
        return "impossible"
    steps, outcome = verdict
    words = f"forward {steps}" if steps > 0 else f"back {-steps}" if steps else "stay"
    return f"{words} and a bonus of {theme.rules.bonus}" if outcome is Outcome.BONUS else words
