import io

import numpy as np
import pytest
from matplotlib.font_manager import fontManager
from matplotlib.text import Text

from bedlam_rules.design import plot, simulate
from bedlam_rules.design.plots import fonts_for
from tests.builders import BEDLAM

NOT_MATHS = ["[bold]$x$", "$\\nonsense{$", "_hidden"]


def test_a_plot_shows_the_reports_figures_and_names_stay_text():
    theme = BEDLAM.replace(name="$\\oops$", pictures=NOT_MATHS, words={"steps": "$\\frac$"})
    report = simulate(theme, 3, games=10, chances=1)
    figure = plot(report)
    figure.savefig(io.BytesIO(), format="svg")  # as mathematics, these would not parse
    shown = {it.get_text(): it.get_parse_math() for it in figure.findobj(Text)}
    assert [shown[name] for name in NOT_MATHS] == [False] * 3

    lengths, wins, board, _ = figure.axes
    assert [bar.get_height() for bar in lengths.patches] == list(report.lengths.values())
    heights = [bar.get_height() / 100 for bar in wins.patches]
    assert heights == pytest.approx([it.value for it in report.wins_by_seat])
    assert board.images[0].get_array().shape[:2] == (3, 12)


def test_characters_that_no_font_has_are_reported(monkeypatch):
    own = [font for font in fontManager.ttflist if font.name.startswith("DejaVu")]
    monkeypatch.setattr(fontManager, "ttflist", own)
    assert fonts_for("Café 寿") == (["DejaVu Sans"], "寿")


def test_a_plot_looks_the_same_under_any_style():
    from matplotlib import style

    def pixels():
        plot(report).savefig(picture := io.BytesIO(), format="raw", dpi=40)
        return np.frombuffer(picture.getvalue(), np.uint8).astype(int)

    report = simulate(BEDLAM, 3, games=10, chances=1)
    usual = pixels()
    with style.context("dark_background"):
        assert np.mean(abs(pixels() - usual) > 8) < 0.01  # the very edge may differ


def test_a_character_that_xml_lacks_leaves_a_valid_file():
    from xml.etree import ElementTree

    theme = BEDLAM.replace(
        name="Zoo\uffff", pictures=["A\ufffe", "B", "C"], words={"steps": "s\uffff"}
    )
    plot(simulate(theme, 3, games=2, chances=1)).savefig(picture := io.BytesIO(), format="svg")
    assert ElementTree.fromstring(picture.getvalue()).tag.endswith("svg")
