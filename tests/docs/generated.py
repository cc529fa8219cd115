"""The parts of docs/ that are made from the code. ``make docs`` rewrites them."""

import json
import re

from bedlam_rules.core.theme.keys import KEYS
from bedlam_rules.core.theme.schema import DIALECT, theme_schema
from bedlam_rules.hosting.formats import save_schema
from bedlam_rules.theme_files.writing import toml_value
from tests.builders import ROOT
from tests.docs.reference import reference

DOCS = ROOT / "docs"
REGION = re.compile(r"(?s)(<!-- made by make docs -->\n).*?(<!-- end -->)")


def key_table():
    rows = [["key", "allowed", "default", "meaning"], ["---"] * 4]
    for key in KEYS.values():
        default = "" if key.default is None else f"`{toml_value(key.default)}`"
        rows.append([f"`{key.dotted}`", key.kind.allowed, default, key.about])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def filled(page, text):
    filling, count = REGION.subn(lambda it: it[1] + text + it[2], page.read_text(encoding="utf-8"))
    assert count == 1
    return page, filling


def rewritten():
    yield filled(DOCS / "themes.md", key_table())
    yield filled(DOCS / "api.md", reference())
    schemas = {"theme": {"$schema": DIALECT, **theme_schema()}, "saves": save_schema()}
    for name, schema in schemas.items():
        yield DOCS / f"{name}.schema.json", json.dumps(schema, indent=2) + "\n"


if __name__ == "__main__":
    for path, text in rewritten():
        path.write_text(text, encoding="utf-8")
