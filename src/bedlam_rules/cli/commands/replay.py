"""``bedlam-rules replay``."""

import os
from argparse import Namespace
from pathlib import Path

from bedlam_rules.cli.commentary import commentary
from bedlam_rules.cli.console import CommandError, say
from bedlam_rules.hosting import LARGEST_TEXT, Record, SaveError, check_size, loads


def run(arguments: Namespace) -> int:
    """Tell a saved game. The whole record is checked before any of it is told."""
    path = Path(arguments.file)
    if not os.path.isfile(path):
        what = "is not a file" if os.path.exists(path) else "there is no such file"
        raise CommandError(f"{path}: {what}; name a record, as play --save writes")
    try:
        check_size(path.stat().st_size, LARGEST_TEXT[Record])
        record = loads(path.read_bytes(), Record)
    except OSError as error:
        raise CommandError(f"{path}: cannot be read: {error.strerror}") from None
    except SaveError as error:
        raise CommandError(f"{path}: {error}") from None
    for line in commentary(record, verbose=arguments.verbose):
        say(line)
    return 0
