"""The pages of the manual, and the fenced examples in them."""

import re

import attrs

from tests.builders import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


@attrs.frozen
class Block:
    language: str
    text: str
    line: int


def blocks(page):
    text = page.read_text(encoding="utf-8")
    return [
        Block(match[1], match[2], text.count("\n", 0, match.start()) + 1)
        for match in re.finditer(r"(?ms)^```(\w*)\n(.*?)^```$", text)
    ]


def next_anchor(heading, earlier):
    """The anchor that GitHub gives a heading. ``earlier`` counts those that came before it."""
    anchor = re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
    earlier[anchor] += 1
    return anchor if earlier[anchor] == 1 else f"{anchor}-{earlier[anchor] - 1}"
