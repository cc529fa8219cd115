"""``bedlam-rules schema``."""

from argparse import Namespace

from bedlam_rules.cli.console import as_json, say_json
from bedlam_rules.cli.output_files import check_replaceable, write_whole
from bedlam_rules.hosting import save_schema
from bedlam_rules.theme import DIALECT, theme_schema
from bedlam_rules.theme_files import as_path


def run(arguments: Namespace) -> int:
    """Print or write the JSON Schema of theme files, or of saves and messages."""
    schema = save_schema() if arguments.of == "saves" else {"$schema": DIALECT, **theme_schema()}
    if arguments.output is None:
        say_json(schema)
    else:
        path = as_path(arguments.output)
        check_replaceable(path, "a schema", lambda old: DIALECT.encode() in old.replace(b"\0", b""))
        write_whole(path, f"{as_json(schema)}\n".encode())
    return 0
