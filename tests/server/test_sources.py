"""The host is one to copy from: it uses only public names, and its page has no words of its own."""

import ast
import re

from bedlam_rules.server.look import LABELS
from tests.builders import ROOT

SERVER = ROOT / "src/bedlam_rules/server"


def listed_names():
    """The pairs of a module and a name that the record of the public surface has."""
    lines = (ROOT / "tests/release/surface.txt").read_text(encoding="utf-8")
    return set(re.findall(r"(?m)^(bedlam_rules(?:\.[a-z]+)?)\.(\w+)", lines))


def test_the_server_imports_only_public_names():
    nodes = [it for path in SERVER.glob("*.py") for it in ast.walk(ast.parse(path.read_bytes()))]
    whole = [name.name for it in nodes if isinstance(it, ast.Import) for name in it.names]
    assert not [name for name in whole if name.startswith("bedlam_rules")]
    ours = {
        (node.module, name.name)
        for node in nodes
        if isinstance(node, ast.ImportFrom) and re.match(r"bedlam_rules(?!\.server)", node.module)
        for name in node.names
    }
    assert ("bedlam_rules.playing", "Session") in ours
    assert ours - listed_names() == set()


def test_the_host_sends_every_label_that_the_page_shows():
    page = "".join(path.read_text(encoding="utf-8") for path in (SERVER / "page").iterdir())
    used = set(re.findall(r'(?:labels\.|data-label="|data-name=")(\w+)', page))
    assert used - set(LABELS) == set()
    assert "button_help" in used


def test_the_page_has_no_words_but_those_of_the_theme():
    html = (SERVER / "page/index.html").read_text(encoding="utf-8")
    assert set(re.sub("<[^>]*>", " ", html).split()) == {"$name", "$reconnecting", "?"}
