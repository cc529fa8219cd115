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
