"""An older release opens whatever uses nothing new, and asks to be upgraded for the rest."""

import pytest

from bedlam_rules import Theme, dump_theme
from bedlam_rules.hosting import dumps
from bedlam_rules.playing import play
from tests.builders import ROOT, ZOO
from tests.release.environments import Environment
from tests.theme.test_format_2 import NEW as NEW_IN_FORMAT_2

NEW_IN_FORMAT_3 = [
    {"colours": {"Ape": "#00aa00"}},
    {"phrases": {"why_no_move": "Stay."}},
    {"phrases": {"called": {"xx12-14": "a dozen or so", "other": "$count"}}},
]
USES = {1: [{}], 2: NEW_IN_FORMAT_2, 3: NEW_IN_FORMAT_3}


@pytest.mark.release
@pytest.mark.parametrize(
    ("version", "commit", "newest"), [("1.0.0", "370b8d8", 1), ("1.1.0", "e6b43ad", 2)]
)
def test_it_opens_the_formats_that_it_knows_and_names_the_rest(tmp_path, version, commit, newest):
    old = Environment(tmp_path, f"git+{ROOT.as_uri()}@{commit}")
    assert old.run("bedlam-rules", "--version") == f"bedlam-rules {version}\n"
    for needed, cases in USES.items():
        too_new = needed > newest
        for tables in cases:
            theme = Theme.from_data(ZOO | tables)
            (tmp_path / "game.json").write_text(dumps(play(theme, 3, seed=1)))
            (tmp_path / "zoo.toml").write_text(dump_theme(theme))
            for command in (["replay", "game.json"], ["show", "zoo.toml"]):
                output = old.run("bedlam-rules", *command, status=int(too_new))
                assert ("needs a newer release" in output) == too_new, tables
