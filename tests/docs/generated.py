"""The parts of docs/ that are made from the code. ``make docs`` rewrites them."""

import ast
import re

from bedlam_rules import Rules, deal
from bedlam_rules.cli.output import sealed
from bedlam_rules.cli.schema import schema_file
from bedlam_rules.display import svg
from bedlam_rules.theme.catalogue import GROUPS
from bedlam_rules.theme.keys import KEYS
from bedlam_rules.theme_files.toml import toml_value
from tests.builders import BEDLAM, ROOT
from tests.conformance.maker import conformance_text
from tests.docs.commands import command_reference
from tests.docs.reference import reference, tree

DOCS = ROOT / "docs"
OVERRIDES = "../src/bedlam_rules/theme/overrides.py"
REGION = re.compile(r"(?s)(<!-- made by make docs: (\w+) -->\n).*?(<!-- end -->)")


def key_table():
    rows = [["key", "allowed", "default", "meaning"], ["---"] * 4]
    for key in KEYS.values():
        default = "" if key.default is None else f"`{toml_value(key.write(key.default))}`"
        rows.append([f"`{key.dotted}`", key.kind.allowed, default, key.about])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def filled(name, **texts):
    page = (DOCS / name).read_text(encoding="utf-8")
    page, regions = REGION.subn(lambda it: it[1] + texts[it[2]] + it[3], page)
    assert regions == len(texts)
    return page


def phrase_table():
    parts = []
    for title, phrases in GROUPS.items():
        rows = "".join(f"| `{it.name}` | {it.other} |\n" for it in phrases).replace("$", "\\$")
        parts.append(f"### {title}\n\n| name | English |\n| --- | --- |\n{rows}")
    return "\n".join(parts)


def rule_types():
    """A type checker reads only source, so the keys that ``replace`` takes are written out."""
    lines = ""
    for field in tree(Rules).body[1:]:
        kind = re.sub(r"tuple\[(.*), \.\.\.]", r"Sequence[\1]", ast.unparse(field.annotation))
        lines += f"    {field.target.id}: {kind}\n".replace("'", '"')
    region = r"(?s)(# made from Rules by make docs\n).*?(    # end)"
    return re.sub(region, lambda it: it[1] + lines + it[2], (DOCS / OVERRIDES).read_text("utf-8"))


def board_picture():
    return svg(deal(BEDLAM, 4, seed=7, progress=[3, 8, 13, 6])) + "\n"


MAKERS = {
    "reference.md": lambda: filled(
        "reference.md", keys=key_table(), phrases=phrase_table(), commands=command_reference()
    ),
    "board.svg": board_picture,
    "api.md": lambda: filled("api.md", names=reference()),
    "theme.schema.json": lambda: sealed(schema_file("theme"), "schema").decode(),
    "saves.schema.json": lambda: sealed(schema_file("saves"), "schema").decode(),
    "conformance.json": conformance_text,
    OVERRIDES: rule_types,
}


if __name__ == "__main__":
    for name, make in MAKERS.items():
        (DOCS / name).write_text(make(), encoding="utf-8")
