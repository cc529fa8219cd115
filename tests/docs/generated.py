"""The parts of docs/ that are made from the code. ``make docs`` rewrites them."""

import json
import re

from bedlam_rules import deal
from bedlam_rules.display import svg
from bedlam_rules.hosting.saves.formats import save_schema
from bedlam_rules.theme.keys import KEYS
from bedlam_rules.theme.phrases.catalogue import GROUPS
from bedlam_rules.theme.schema import DIALECT, theme_schema
from bedlam_rules.theme_files.writing import toml_value
from tests.builders import BEDLAM, ROOT
from tests.conformance.maker import conformance_text
from tests.docs.commands import command_reference
from tests.docs.reference import reference

DOCS = ROOT / "docs"
REGION = re.compile(r"(?s)(<!-- made by make docs -->\n).*?(<!-- end -->)")


def key_table():
    rows = [["key", "allowed", "default", "meaning"], ["---"] * 4]
    for key in KEYS.values():
        default = "" if key.default is None else f"`{toml_value(key.write(key.default))}`"
        rows.append([f"`{key.dotted}`", key.kind.allowed, default, key.about])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def filled(name, text):
    page = (DOCS / name).read_text(encoding="utf-8")
    page, regions = REGION.subn(lambda it: it[1] + text + it[2], page)
    assert regions == 1
    return page


def as_json(schema):
    return json.dumps(schema, indent=2) + "\n"


def phrase_table():
    parts = []
    for title, phrases in GROUPS.items():
        rows = "".join(f"| `{it.name}` | {it.other} |\n" for it in phrases).replace("$", "\\$")
        parts.append(f"## {title}\n\n| name | English |\n| --- | --- |\n{rows}")
    return "\n".join(parts)


def board_picture():
    return svg(deal(BEDLAM, 4, seed=7, progress=[3, 8, 13, 6])) + "\n"


MAKERS = {
    "phrases.md": lambda: filled("phrases.md", phrase_table()),
    "keys.md": lambda: filled("keys.md", key_table()),
    "commands.md": lambda: filled("commands.md", command_reference()),
    "board.svg": board_picture,
    "api.md": lambda: filled("api.md", reference()),
    "theme.schema.json": lambda: as_json({"$schema": DIALECT, **theme_schema()}),
    "saves.schema.json": lambda: as_json(save_schema()),
    "conformance.json": conformance_text,
}


if __name__ == "__main__":
    for name, make in MAKERS.items():
        (DOCS / name).write_text(make(), encoding="utf-8")
