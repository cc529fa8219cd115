"""``bedlam-rules schema``."""

from argparse import Namespace

from bedlam_rules.cli.console import say_json
from bedlam_rules.core import DIALECT, theme_schema
from bedlam_rules.hosting import save_schema


def run(arguments: Namespace) -> int:
    """Print the JSON Schema of theme files, or of saves and messages."""
    say_json(save_schema() if arguments.of == "saves" else {"$schema": DIALECT, **theme_schema()})
    return 0
