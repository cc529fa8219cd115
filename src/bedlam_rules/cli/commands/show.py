"""``bedlam-rules show``."""

from argparse import Namespace

from bedlam_rules.cli.console import console_encoding, say
from bedlam_rules.cli.theme_lookup import choose_theme
from bedlam_rules.display import lane_table, legend, scoring_table, table, verdict_words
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
    head = [theme.phrase("column_matches"), theme.words.main]
    if theme.rules.advanced_level:
        head += [theme.phrase("column_no_set"), theme.phrase("column_set")]
    rows = [
        [str(matches), *(verdict_words(theme, *it) if it else "impossible" for it in verdicts)]
        for matches, verdicts in scoring_table(theme, theme.players.max).items()
    ]
    return [head, *rows]
