"""What ``tune`` writes and says. Most of these tests stand in for the search, to be quick."""

import os
import re
from pathlib import Path

import attrs
import pytest

from bedlam_rules import load_theme, read_art, read_theme
from bedlam_rules.cli import board_in_place
from bedlam_rules.design import Tuning, simulate
from tests.art.sample_images import svg as drawing

ZOO = 'name = "Zoo"\npictures = ["Ape", "Bear", "AC/DC", "Éland"]\ntimer.seconds = 6\n'
LISTED = """[board]
lanes = [  # mine
    ["Ape", "Bear", "Ape"],  # the red lane
    # the blue lane
    ["Bear", "Ape", "Bear"],
    ["Éland", "Ape", "Bear"],
]
"""


def svg(colour):
    return drawing(f'<rect fill="{colour}" />')


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def redrawn(theme):
    lanes = [[*reversed(lane), lane[1]] for lane in theme.board.lanes[: theme.players.max]]
    return theme.replace(board={"lanes": lanes, "jumps": dict(theme.board.jumps)})


def as_if_tuned(theme):
    new = redrawn(theme)
    numbers = range(theme.players.min, theme.players.max + 1)
    before, after = ((simulate(it, 2, games=1, chances=2),) * 2 for it in (theme, new))
    others = (
        tuple(attrs.evolve(after[0], players=players, wins_by_seat=()) for players in numbers[1:])
        * 2
    )
    reports = {"before": before, "after": after, "others_before": others, "others_after": others}
    return Tuning(theme=new, shortfalls=(), verdict="met", **reports)


@pytest.fixture
def no_search(monkeypatch):
    monkeypatch.setattr("bedlam_rules.cli.tune.tune", lambda theme, **_: as_if_tuned(theme))


def test_a_new_file_stands_alone_and_never_overwrites(cli):
    write(
        {"mine.toml": 'name = "Mine"\nextends = "bedlam"\nboard.jumps = { 3 = 5 }\nplayers.max = 4'}
    )
    result = cli("tune mine.toml --players 2 --chances 2 --minutes 6 --effort 0.1 -o fair.toml")
    assert (result.status, "It meets the aim: lanes within 10%" in result.out) == (0, True)
    assert "with 2 chances a turn" in result.out
    assert re.search(r"minutes worst lane at most was 2 [\d.]+ exactly fair - \S+ 3 ", result.words)
    assert re.search("For 2 (or 4 )?players, the lanes are exactly fair", result.out)
    assert re.search(r"For 2 to 4 players, a game takes [\d.]+ to [\d.]+ minutes", result.out)
    assert "give that to pack" in cli("tune mine.toml -o fair.zip").err
    assert "extends" not in Path("fair.toml").read_text(encoding="utf-8")
    assert read_theme("fair.toml").board.jumps == ((3, 5),)
    assert cli("check --strict fair.toml").status == 0
    assert "choose another name" in cli("tune mine.toml -o fair.toml").err
    assert "use --in-place" in cli("tune mine.toml -o mine.toml").err
    assert sorted(os.listdir()) == ["fair", "fair.toml", "mine.toml"]


def test_a_fair_board_is_kept_and_the_new_file_is_still_written(cli):
    write({"zoo.toml": (text := f"{ZOO}players = {{ min = 4, max = 4 }}\n")})
    for destination in ("-o fair.toml", "--in-place"):
        result = cli(f"tune zoo.toml {destination}")
        assert (result.status, "already as good as any" in result.out) == (0, True)
    assert Path("zoo.toml").read_text(encoding="utf-8") == text
    assert read_theme("fair.toml") == read_theme("zoo.toml")


@pytest.mark.slow
def test_too_few_games_claim_nothing_and_are_no_failure(cli):
    write({"zoo.toml": ZOO})
    result = cli("tune zoo.toml --players 3 --effort 0.001 -o fair.toml")
    assert (result.status, Path("fair.toml").exists()) == (0, True)
    assert "It takes more games to be sure" in result.out
    assert int(re.search(r"shown to be within (\d+)% of its share", result.out)[1]) > 10


@pytest.mark.slow
def test_the_answer_has_the_findings_for_every_number_of_players(cli):
    write({"garden.toml": 'name = "G"\npictures = ["A", "B", "C", "D", "E"]\nplayers.max = 4'})
    result = cli("tune garden.toml --players 2 --effort 0.1 -o fair.toml")
    assert re.search(
        r"For 2 to 4 practised players: \d+% to 100% of games end in a tie", result.out
    )
    assert re.findall(r"(?m)^\d", result.out) == ["2", "3", "4"]
    assert "aim: lanes within 10% of a fair share, for 2 players." in result.out


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seconds", "minutes", "fix"), [("5e-324", "1", "Lengthen"), ("6", "5e-324", "Shorten")]
)
def test_a_length_that_no_board_can_give_gets_a_message(cli, seconds, minutes, fix):
    long_moves = "rules.moves = [10, 20]"  # so that games on the longest board are soon over
    write({"zoo.toml": ZOO.replace("= 6", f"= {seconds}") + long_moves})
    result = cli(f"tune zoo.toml --players 2 --minutes {minutes} --effort 0.002 -o fair.toml")
    assert (result.status, result.err) == (1, "")
    assert f"{fix} the timer" in result.out


@pytest.mark.parametrize("options", ["", "-o a.toml --in-place", "-o a.toml --effort 0"])
def test_misuse(cli, options):
    assert cli(f"tune bedlam {options}").status == 2


@pytest.mark.parametrize(
    "board",
    [
        "",
        "# no line break at the end",
        "board.length = 5  # short\nplayers.max = 3  # three\n",
        "board.jumps = { 1 = 3 }  # a ladder\nplayers.max = 3\nboard.length = 5\n",
        "board.jumps = { 1 = 3 }  # a ladder\n[rules]\nbonus = 3  # more\n",
        "board = { length = 5, jumps = { 1 = 3 } }  # inline\n",
        "board = { jumps = { 1 = 3 } }  # inline\n",
        "[board]  # mine\n# length = 12\n'length' = 5  # short\n\n# next\n[rules]\nbonus = 3\n",
        "[board]\n# length = 12\n\n# next\n[rules]\nbonus = 3\n",
        "[board.jumps]  # ladders\n1 = 3\n[rules]\nbonus = 3\n",
        "[board.jumps]\n1 = 3\n[rules]\nbonus = 3  # more\n[board]\nlength = 5\n",
        '["board".jumps]  # ladders\n1 = 3\n',
        LISTED,
        f"players.max = 2\n{LISTED}",
    ],
)
def test_in_place_changes_only_the_board_however_it_is_written(cli, no_search, board):
    text = f"# My game\n{ZOO}{board}"
    write({"zoo.toml": text})
    wanted = redrawn(read_theme("zoo.toml"))
    assert "Changed the board in zoo.toml." in cli("tune zoo --in-place").out
    edited = Path("zoo.toml").read_text(encoding="utf-8")
    assert read_theme("zoo.toml") == wanted
    assert edited.startswith(f"# My game\n{ZOO}")
    assert re.findall("#.*", edited) == re.findall("#.*", text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_in_place_keeps_the_encoding_and_the_line_endings(cli, no_search, encoding):
    saved = ZOO.replace("\n", "\r\n").encode(encoding)
    write({"zoo.toml": saved})
    wanted = redrawn(read_theme("zoo.toml"))
    cli("tune zoo.toml --in-place")
    edited = Path("zoo.toml").read_bytes()
    assert (edited.startswith(saved), read_theme("zoo.toml")) == (True, wanted)
    assert not re.search("[^\r]\n", edited.decode(encoding))


@pytest.mark.parametrize(
    "own",
    [
        "",
        "timer.seconds = 9\nboard.jumps = {}\n",
        'translation = true\npictures = ["Affe", "Bär", "Katze", "Elen"]\n',
    ],
)
def test_in_place_keeps_what_a_child_or_a_translation_inherits(cli, no_search, own):
    parent = f"{ZOO}players.max = 3\n{LISTED}jumps = {{ 1 = 3 }}\n"
    write({"zoo.toml": parent, "zoo/Ape.svg": svg("red")})
    write({"child.toml": f'name = "Child"\nextends = "zoo"\n{own}'})
    wanted, art = redrawn(read_theme("child.toml")), read_art("child.toml")
    assert cli("tune child.toml --in-place").status == 0
    assert (read_theme("child.toml"), read_art("child.toml")) == (wanted, art)
    assert Path("zoo.toml").read_text(encoding="utf-8") == parent


def test_in_place_leaves_installed_themes_alone(cli, no_search):
    before = load_theme("bedlam")
    result = cli("tune bedlam --in-place --effort 0")
    assert (result.status, "is an installed theme" in result.err) == (1, True)
    assert load_theme("bedlam") == before


def test_in_place_does_not_undo_an_edit_made_during_the_search(cli, monkeypatch):
    def tune(theme, **_options):
        write({"zoo.toml": f"{ZOO}board.length = 9\n"})
        return as_if_tuned(theme)

    monkeypatch.setattr("bedlam_rules.cli.tune.tune", tune)
    write({"zoo.toml": ZOO})
    assert "was edited meanwhile" in cli("tune zoo.toml --in-place").err
    assert read_theme("zoo.toml").board.length == 9


def test_a_new_file_in_another_folder_has_all_the_art_that_was_inherited(cli, no_search):
    translation = 'translation = true\npictures = ["Affe", "Bär", "A/B", "Elen"]'
    write({"zoo.toml": ZOO, "zoo/AC-DC.svg": svg("red"), "zoo/parts/back.svg": svg("blue")})
    write({"de.toml": f'name = "De"\nextends = "zoo"\n{translation}'})
    write({"de/faces/Bär.svg": svg("green"), "out/notes.txt": ""})
    assert "Copied 3 pieces of art" in cli("tune de.toml -o out/fair.toml").out
    art = {"A/B": svg("red"), "parts/back": svg("blue"), "faces/Bär": svg("green")}
    assert read_art("out/fair.toml") == art


def test_art_that_is_already_there_is_never_overwritten(cli, no_search):
    write({"zoo.toml": ZOO, "zoo/Ape.svg": svg("red"), "zoo/Bear.svg": svg("red")})
    write({"Fair/ape.svg": svg("blue")})
    result = cli("tune zoo.toml -o fair.toml")
    assert read_art("fair.toml") == {"Ape": svg("blue"), "Bear": svg("red")}
    assert result.err == 'warning: Fair already had other art for "Ape", which is untouched\n'


@pytest.mark.parametrize(
    ("files", "warning"),
    [
        ({"fair": "a file of that name"}, "fair.toml does not have all of the art"),
        ({"zoo/Bear.png": "no image"}, "the art of zoo.toml will not be copied"),
    ],
)
def test_art_that_cannot_be_kept_is_a_warning(cli, no_search, files, warning):
    write({"zoo.toml": ZOO, "zoo/Ape.svg": svg("red"), **files})
    result = cli("tune zoo.toml -o fair.toml")
    assert (result.status, warning in result.err, Path("fair.toml").exists()) == (0, True, True)
    assert all(Path(name).read_text() == content for name, content in files.items())


def test_in_place_keeps_the_old_file_and_every_earlier_copy(cli, no_search):
    write({"zoo.toml": ZOO, "zoo.toml.bak": "an earlier copy"})
    assert "The old file is kept as zoo.toml-2.bak." in cli("tune zoo.toml --in-place").out
    assert Path("zoo.toml-2.bak").read_text(encoding="utf-8") == ZOO
    assert Path("zoo.toml.bak").read_text() == "an earlier copy"


@pytest.mark.parametrize("mistake", ["[board]\n[board]\n", "[rules]\nbonus = 9\n"])
def test_in_place_writes_nothing_that_does_not_load_as_the_tuned_theme(
    cli, no_search, monkeypatch, mistake
):
    write({"zoo.toml": ZOO})
    real = board_in_place._with_board
    monkeypatch.setattr(board_in_place, "_with_board", lambda *both: real(*both) + mistake)
    assert "cannot be edited in place" in cli("tune zoo.toml --in-place").err
    assert Path("zoo.toml").read_text(encoding="utf-8") == ZOO
