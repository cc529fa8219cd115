"""``bedlam-rules odds``."""

from argparse import Namespace
from fractions import Fraction

import attrs

from bedlam_rules.cli.console import say, say_json
from bedlam_rules.cli.theme_lookup import choose_theme
from bedlam_rules.design import odds
from bedlam_rules.display import table


def run(arguments: Namespace) -> int:
    """Print the odds for each number of players that the theme allows."""
    theme = choose_theme(arguments.theme)
    allowed = range(theme.players.min, theme.players.max + 1)
    rows = {players: attrs.asdict(odds(theme, players)) for players in allowed}
    if arguments.json:
        exact = [
            {"players": players, **{case: str(chance) for case, chance in row.items()}}
            for players, row in rows.items()
        ]
        say_json({"theme": theme.name, "odds": exact})
        return 0
    if not theme.rules.advanced_level:
        say(f"{theme.name} has only the main level, at which every kind of hand is scored alike.")
        return 0
    needs = theme.rules.bonus_needs
    head = ["players", "no set", "set, no match", "set, too few matches", f"set, {needs} or more"]
    body = [[str(players), *map(_percent, row.values())] for players, row in rows.items()]
    say(f"{theme.name}: the chance of being dealt each kind of hand", "", *table([head, *body]))
    return 0


def _percent(chance: Fraction) -> str:
    if chance in {0, 1}:
        return "always" if chance else "never"
    if chance < Fraction(1, 200):
        return f"1 in {round(1 / chance):,}"
    return "over 99.9%" if chance > Fraction(999, 1000) else f"{float(chance):.1%}"
