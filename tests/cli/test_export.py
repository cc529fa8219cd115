"""What ``export`` settles before it starts a browser. tests/browser has the images."""

import os
import sys
from pathlib import Path

import pytest

from bedlam_rules.cli.export_plan import Plan
from bedlam_rules.cli.main import build_parser
from tests.builders import BEDLAM, ZOO_TOML, at_every_limit


def planned(options, theme=BEDLAM):
    it = build_parser().parse_args(["export", "bedlam", *options])
    return Plan(theme, {}, theme.players.max, it.paper, it.size, it.bleed, it.dpi)


@pytest.mark.parametrize(
    ("options", "pixels"),
    [
        ([], (825, 1125)),
        (["--dpi", "600"], (1650, 2250)),
        (["--size", "Bridge"], (750, 1125)),
        (["--size", "tarot", "--bleed", "0"], (825, 1425)),
        (["--size", "63x88mm", "--bleed", "3mm"], (815, 1110)),
        (["--size", "6,3 cm × 8,8 cm", "--bleed", "0,3cm"], (815, 1110)),
        (["--size", '3.5" x 2.5"', "--bleed", ".12 inches"], (1122, 822)),
    ],
)
def test_sizes_are_read_as_a_printers_guide_writes_them(options, pixels):
    assert planned(options).with_bleed == pixels


def test_the_largest_board_is_drawn_at_a_lower_resolution():
    assert [planned([], it).board_dpi for it in (BEDLAM, at_every_limit())] == [300, 67]


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        ("--size huge", 2, "use poker, bridge, mini or tarot"),
        ("--size 63x88", 2, "with a unit"),
        ("--size 63x88in", 2, "from 1 to 8 inches"),
        ("--bleed 3", 2, "with a unit"),
        ("--bleed=-1mm", 2, "is not a length"),
        ("--bleed 1/0in", 2, "is not a length"),
        ("--bleed 3in", 2, "at most half an inch"),
        ("--dpi 0", 2, "from 72 to 1200"),
        ("--dpi nan", 2, "from 72 to 1200"),
        ("--size 8x8in --dpi 1200", 2, "too large to draw"),
        ("--players 9", 2, "from 2 to 8"),
        ("-o zoo", 2, "zoo is the folder for the theme's art; choose another, such as zoo-export"),
        ("-o zoo.toml", 1, "zoo.toml: it is not a folder"),
        ("-o gone/out", 1, "there is no folder gone"),
        ("-o .", 1, "box.pdf is not as an export left it"),
    ],
)
def test_what_cannot_be_done_is_refused_and_nothing_is_written(cli, options, status, cause):
    Path("zoo.toml").write_text(ZOO_TOML)
    Path("box.pdf").write_text("mine")
    result = cli(f"export zoo.toml {options}")
    assert (result.status, sorted(os.listdir())) == (status, ["box.pdf", "zoo.toml"])
    assert cause in result.err


@pytest.mark.parametrize("command", ["export bedlam", "print bedlam -o box.pdf"])
def test_without_the_extra_it_says_what_to_install(cli, monkeypatch, command):
    monkeypatch.setitem(sys.modules, "playwright", None)
    result = cli(command)
    assert (result.status, os.listdir()) == (1, [])
    assert "needs Playwright: install the extra, bedlam-rules[export]" in result.err
