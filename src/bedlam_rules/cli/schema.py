"""The command ``schema``."""

import json
from argparse import ArgumentParser, Namespace

from bedlam_rules.cli.options import add_output, set_command
from bedlam_rules.cli.output import sealed, write_output
from bedlam_rules.hosting.knowledge import KNOWLEDGE
from bedlam_rules.hosting.saves.forms import ACTIONS, EVENTS
from bedlam_rules.hosting.saves.json_types import OneOf
from bedlam_rules.hosting.saves.serialising import EVERYTHING
from bedlam_rules.playing.saves import SESSIONS
from bedlam_rules.theme.keys import DIALECT, NEWEST_FORMAT, theme_schema
from bedlam_rules.theme.values import Schema
from bedlam_rules.theme_files.discovery import as_path


def declare_schema(parser: ArgumentParser) -> None:
    set_command(parser, _run_schema, "-o theme.schema.json", "saves")
    add_output(parser, "write it to a file, in UTF-8")
    parser.add_argument(
        "of",
        nargs="?",
        choices=["theme", "saves"],
        default="theme",
        help="of theme files (the default), or of saves and messages",
    )


def _run_schema(arguments: Namespace) -> int:
    """Print or write the JSON Schema of theme files, or of saves and messages."""
    if arguments.output is None:
        print(sealed(schema_file(arguments.of), "schema").decode(), end="")
    else:
        write_output(as_path(arguments.output), schema_file(arguments.of), "schema")
    return 0


def schema_file(of: str) -> bytes:
    schema = save_schema() if of == "saves" else {"$schema": DIALECT, **theme_schema()}
    return f"{json.dumps(schema, indent=2)}\n".encode()


def save_schema() -> Schema:
    """Describe every save and message. Each has a definition under the name of its ``type``."""
    any_kind = OneOf({**EVERYTHING.by_class, **SESSIONS.by_class, **KNOWLEDGE.by_class})
    definitions = {
        **{form.tag: form.schema() for form in any_kind.by_class.values()},
        "action": OneOf(ACTIONS).schema(),
        "event": OneOf(EVENTS).schema(),
        "theme": theme_schema(),
    }
    title = f"bedlam-rules saves and messages, formats 1 to {NEWEST_FORMAT}"
    return {"$schema": DIALECT, "title": title, **any_kind.schema(), "definitions": definitions}
