"""The page has no words of its own, and is sent none that it does not show."""

import re

from bedlam_rules.server.look import LABELS
from tests.builders import ROOT

SERVER = ROOT / "src/bedlam_rules/server"


def test_the_host_sends_every_label_that_the_page_shows():
    page = "".join(path.read_text(encoding="utf-8") for path in (SERVER / "page").iterdir())
    used = set(re.findall(r'(?:labels\.|data-label="|data-name=")(\w+)', page))
    assert used == set(LABELS) - {"card_offered", "card_set"}  # whose names it puts together
    assert "button_help" in used


def test_the_page_has_no_words_but_those_of_the_theme():
    html = (SERVER / "page/index.html").read_text(encoding="utf-8")
    words = re.sub("(?s)<script>.*?</script>|<[^>]*>", " ", html).split()
    assert set(words) == {"$name", "$reconnecting", "$old_browser", "?"}


def test_the_styles_use_nothing_that_ios_15_4_lacks():
    styles = "".join(path.read_text(encoding="utf-8") for path in SERVER.glob("page/*.css"))
    assert re.findall(r"color-mix|\dcq[whib]|subgrid|@property|&", styles) == []
