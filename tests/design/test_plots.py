import io

import pytest
from matplotlib.font_manager import fontManager
from matplotlib.text import Text

from bedlam_rules.design import plot, simulate
from bedlam_rules.design.fonts import fonts_for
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
