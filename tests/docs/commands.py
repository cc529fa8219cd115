"""The command reference, from the parser."""

import argparse
import re

from bedlam_rules.cli.main import build_parser


def command_reference():
    (choice,) = (it for it in build_parser()._actions if isinstance(it, argparse._SubParsersAction))
    commands = choice.choices
    index = [(f"[`{name}`](#{name})", it.description) for name, it in commands.items()]
    parts = [table(("command", "what it does"), index)]
    for name, command in commands.items():
        parts += [f"### {name}", *entry(command)]
    return "\n\n".join(parts) + "\n"


def entry(command):
    yield f"{command.description[0].upper()}{command.description[1:]}."
    options = [it for it in command._actions if it.dest != "help" and it.help != argparse.SUPPRESS]
    if options:
        rows = [(f"`{spelling(it)}`", (it.help or "") % vars(it)) for it in options]
        yield table(("argument", "meaning"), rows)
    examples = re.findall(r"(?m)^  (bedlam-rules .*)", command.epilog)
    yield "\n".join(f"    {example}" for example in examples)


def spelling(option):
    value = option.metavar or "|".join(option.choices or [option.dest.upper()])
    value = {0: "", "?": f"[{value}]", "+": f"{value}..."}.get(option.nargs, value)
    return f"{', '.join(option.option_strings)} {value}".strip()


def table(head, rows):
    lines = (head, ["---"] * len(head), *rows)
    return "\n".join(
        "| " + " | ".join(it.replace("|", "\\|") for it in row) + " |" for row in lines
    )
