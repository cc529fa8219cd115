"""``bedlam-rules replay``."""

from argparse import Namespace

from bedlam_rules.cli.console import console_encoding, say
from bedlam_rules.cli.record_files import read_record
from bedlam_rules.display import Commentary
from bedlam_rules.hosting import replay
from bedlam_rules.theme_files import as_path


def run(arguments: Namespace) -> int:
    """Tell a saved game. The whole record is checked before any of it is told."""
    record = read_record(as_path(arguments.file))
    state = record.start
    commentary = Commentary(state.theme, console_encoding(), arguments.verbose)
    say(*commentary.opening(state))
    for state, events in replay(record):
        say(*commentary.step(state, events))
    say(*commentary.closing(state))
    return 0
