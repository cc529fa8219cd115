"""The box, printed to PDF by Chromium."""

import io
from itertools import chain

import pytest
from pypdf import PdfReader

from bedlam_rules.display import box
from tests.builders import BEDLAM, EXAMPLE_THEMES, HEBREW, PANDEMONIO, at_every_limit

MM = 72 / 25.4
THEMES = {
    "bedlam": BEDLAM,
    "pandemonio": PANDEMONIO,
    **EXAMPLE_THEMES,
    "hebrew": HEBREW,
    "limits": at_every_limit(),
}
MEASURE = """() => {
  const mm = 25.4 / 96, faults = [], cards = [];
  const within = (inner, outer, slack) => inner.left >= outer.left - slack
    && inner.top >= outer.top - slack
    && inner.right <= outer.right + slack && inner.bottom <= outer.bottom + slack;
  const boxes = ".fit > span, .page *:not(span, br, svg *), "
    + ".rules :is(h1, h2, p, li, table, .chip)";
  for (const it of document.querySelectorAll(boxes)) {
    const holder = it.parentElement.closest(
      it.tagName === "SPAN" ? ".fit" : ".card, .square, .page, .rules");
    const spills = it.closest(".rules") && !it.closest(".picture")
      && it.scrollWidth > it.clientWidth + 1;
    if (spills || !within(it.getBoundingClientRect(), holder.getBoundingClientRect(), 1)) {
      faults.push(`${holder.className}: ${it.outerHTML.slice(0, 150)}`);
    }
  }
  for (const page of document.querySelectorAll(".page:has(.card)")) {
    const sheet = page.getBoundingClientRect();
    cards.push([...page.querySelectorAll(".card")].map((card) => {
      const it = card.getBoundingClientRect();
      return [it.left - sheet.left, it.top - sheet.top, it.width, it.height].map((px) => px * mm);
    }));
  }
  return { faults: faults.slice(0, 5), cards, pages: document.querySelectorAll(".page").length };
}"""


def opened(browser, html):
    page, asked = browser.new_page(), []
    page.on("request", lambda request: asked.append(request.url))
    page.emulate_media(media="print")
    page.set_content(html)
    return page, asked


def filled_boxes(page):
    """The sizes in millimetres of the rectangles that a page of a PDF draws."""
    sizes = []

    def visit(operator, numbers, matrix, _text_matrix):
        if operator == b"re":
            sizes.append(
                (round(abs(numbers[2] * matrix[0]) / MM), round(abs(numbers[3] * matrix[3]) / MM))
            )

    page.extract_text(visitor_operand_before=visit)
    return sizes


@pytest.mark.parametrize(
    ("name", "paper"),
    [
        *((name, "a4") for name in THEMES if name != "limits"),
        ("bedlam", "letter"),
        ("limits", "letter"),
    ],
)
def test_the_cards_are_all_there_at_their_size_and_nothing_is_clipped(browser, name, paper):
    theme, size = THEMES[name], {"a4": (210, 297), "letter": (215.9, 279.4)}[paper]
    page, _ = opened(browser, box(theme, paper=paper))
    found = page.evaluate(MEASURE)
    assert found["faults"] == []
    fronts, backs = found["cards"][::2], found["cards"][1::2]
    assert sum(map(len, fronts)) == theme.players.max * theme.deck.hand
    for (left, top, *card), back in zip(chain(*fronts), chain(*backs), strict=True):
        assert card == pytest.approx([63, 88], abs=0.05)
        assert back == pytest.approx([size[0] - left - 63, top, 63, 88], abs=0.05)

    page.add_style_tag(content=".card { background: #fefefe }")  # so that the PDF has their edges
    sheets = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    page.close()
    assert [float(it) / MM for it in sheets[0].mediabox[2:]] == pytest.approx(size, abs=0.5)
    longest_rule_sheet = {"bedlam": 1, "limits": 6}.get(name, 2)
    assert 1 <= len(sheets) - found["pages"] <= longest_rule_sheet
    for at in (0, 1, 2 * len(fronts) - 1):
        assert filled_boxes(sheets[at]).count((63, 88)) == len(found["cards"][at])


def test_text_and_art_run_no_script_and_fetch_nothing(browser):
    attack = "<script>document.title='ran'</script>"
    art = f'<svg xmlns="http://www.w3.org/2000/svg">{attack}<image href="http://127.0.0.1:9/x"/></svg>'
    theme = BEDLAM.replace(name=f"</title>{attack}", phrases={"rule_aim": "<img src=x>"})
    page, asked = opened(browser, box(theme, players=2, art={"clown": art.encode()}))
    page.screenshot()
    assert (page.title(), page.locator("script, img").count()) == (theme.name, 0)
    assert [url for url in asked if not url.startswith("data:")] == []
    page.close()


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_forced_margin_adds_no_page_and_2_mm_of_every_cut_mark_is_inside_it(browser, paper):
    border, (width, height) = 6.35, {"a4": (210, 297), "letter": (215.9, 279.4)}[paper]
    page, _ = opened(browser, box(BEDLAM, paper=paper))
    page.add_style_tag(content=".cut { background: #010203 }")
    usual = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    page.add_style_tag(content=f"@page {{ margin: {border}mm }}")
    forced = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    page.close()
    assert len(forced) == len(usual)
    for sheet in (usual[0], forced[0], forced[2]):
        marks = cut_marks(sheet)
        assert len(marks) == 16
        for left, right, bottom, top in marks:
            across = min(right, width - border) - max(left, border)
            down = min(top, height - border) - max(bottom, border)
            assert min(across, down) > 0
            assert max(across, down) >= 2


def cut_marks(page):
    """The left, right, bottom and top in millimetres of each rectangle of the colour #010203."""
    marks, colour = [], None

    def visit(operator, numbers, matrix, _text_matrix):
        nonlocal colour
        if operator == b"rg":
            colour = [round(255 * it) for it in numbers]
        elif operator == b"re" and colour == [1, 2, 3]:
            x, y, width, height = numbers
            across = sorted((it * matrix[0] + matrix[4]) / MM for it in (x, x + width))
            down = sorted((it * matrix[3] + matrix[5]) / MM for it in (y, y + height))
            if min(across[1] - across[0], down[1] - down[0]) < 0.4:
                marks.append((*across, *down))

    page.extract_text(visitor_operand_before=visit)
    return marks
