"""Runs every example of every page, in order, in an empty folder. The fence's language says how.

pycon    a doctest
python   a module; then its test functions and state machines
toml     a theme, or lines to add to Bedlam; a first line "# zoo.toml" writes that file,
         and "# add to zoo.toml" adds to its end
xml      an image, which is saved under the name in its first line
json     a save or message on each line
console  bedlam-rules commands and their output, with "..." for what is left out
sh       commands that install or test, checked against those that are known to be run
text     a diagram or a signature, with nothing to run
"""

import doctest
import re
import shlex
import subprocess
import sys
import tomllib
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis.stateful import RuleBasedStateMachine, run_state_machine_as_test

from bedlam_rules import State, parse_theme, read_theme
from bedlam_rules.cli.main import main
from bedlam_rules.hosting import Action, Event, Record, View, loads
from tests.builders import ROOT
from tests.docs.pages import PAGES, blocks, next_anchor

FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
TARGETS = re.findall(r"(?m)^([\w-]+):", (ROOT / "Makefile").read_text())
EXTRAS = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
PROGRAMS = ["ppo/train", *(path.stem for path in (ROOT / "examples").glob("*.py"))]
RUN_BY_OTHER_TESTS = re.compile(
    rf"make ({'|'.join(TARGETS)})( [A-Z]+=.*)?"
    rf"""|pip install (\.|"\.\[(({"|".join(EXTRAS)}),?)+\]"|\./examples/theme_package)"""
    rf"|python examples/({'|'.join(PROGRAMS)})\.py.*"
    r"|bedlam-rules (serve|export|print \S+ -o \S+\.pdf).*"  # these need a browser
)


def run_python(text, names):
    if file := re.match(r"# (\w+\.py)\n", text):  # a program, with workers that import it afresh
        Path(file[1]).write_text(text)
        start = "import multiprocessing as m, runpy; m.set_start_method('spawn'); "
        subprocess.run(
            [sys.executable, "-c", f"{start}runpy.run_path({file[1]!r}, run_name='__main__')"],
            check=True,
        )
        return
    before = dict(names)
    exec(text, names)
    for name, value in list(names.items()):
        if value is before.get(name):
            continue
        if name.startswith("test_"):
            value()
        elif is_a_users_machine(value):
            run_state_machine_as_test(
                value, settings=settings(value.TestCase.settings, max_examples=5)
            )


def is_a_users_machine(value):
    is_a_machine = isinstance(value, type) and issubclass(value, RuleBasedStateMachine)
    return is_a_machine and not value.__module__.startswith(("bedlam_rules", "hypothesis"))


def run_toml(text):
    file = re.match(r"# ([\w./-]+\.toml)\n", text)
    if added_to := re.match(r"# add to (\w+\.toml)\n", text):
        with open(added_to[1], "a", encoding="utf-8") as theme_file:
            theme_file.write(text)
        read_theme(added_to[1])
    elif file is None:
        parse_theme(
            text
            if re.search("(?m)^name =", text)
            else f'extends = "bedlam"\nname = "Recipe"\n{text}'
        )
    elif (ROOT / file[1]).exists():
        assert text[file.end() :] == (ROOT / file[1]).read_text(encoding="utf-8")
    else:
        Path(file[1]).write_text(text, encoding="utf-8")


def save_image(text):
    image = Path(re.match(r"<!-- ([\w/]+\.svg) -->\n", text)[1])
    image.parent.mkdir(exist_ok=True)
    image.write_text(text, encoding="utf-8")


def run_console(text, capsys):
    for command, expected in re.findall(r"(?ms)^\$ ([^\n]*)\n(.*?)(?=^\$|\Z)", text):
        program, *arguments = shlex.split(command)
        assert program == "bedlam-rules"
        capsys.readouterr()
        status = main(arguments)
        output = "".join(capsys.readouterr())
        assert doctest.OutputChecker().check_output(expected, output, FLAGS), output
        assert bool(status) == ("error" in expected)


def with_marks(page):
    """The page on balancing simulates and tunes several editions."""
    return pytest.param(page, marks=pytest.mark.slow) if page.name == "balancing.md" else page


@pytest.mark.parametrize("page", [with_marks(it) for it in PAGES], ids=lambda page: page.name)
def test_every_example_runs(page, folder, capsys):
    names = {"__name__": page.stem}
    for block in blocks(page):
        match block.language:
            case "pycon":
                test = doctest.DocTestParser().get_doctest(
                    block.text, names, "", str(page), block.line
                )
                result = doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False)
                assert result.attempted > result.failed == 0, capsys.readouterr().out
                names = test.globs
            case "python":
                run_python(block.text, names)
            case "toml":
                run_toml(block.text)
            case "xml":
                save_image(block.text)
            case "json":
                for line in block.text.splitlines():
                    loads(line, State | View | Record | Action | Event)
            case "console":
                run_console(block.text, capsys)
            case "sh":
                for line in block.text.splitlines():
                    assert RUN_BY_OTHER_TESTS.fullmatch(line.partition("#")[0].strip()), line
            case language:
                assert language == "text"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        if target.startswith("https://"):
            continue
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8"))
            earlier = Counter()
            assert anchor in [next_anchor(it, earlier) for it in headings]


def test_the_manual_lists_every_page_and_each_has_a_title_of_its_own():
    contents = ROOT / "docs/README.md"
    pages = [page for page in PAGES if page.parent == contents.parent and page != contents]
    listed = re.findall(r"\[([^]]*)\]\(([\w-]+\.md)\)", contents.read_text(encoding="utf-8"))
    titles = [page.read_text(encoding="utf-8").splitlines()[0].removeprefix("# ") for page in pages]
    assert sorted(listed) == sorted(zip(titles, (page.name for page in pages), strict=True))
    assert len(set(titles)) == len(titles)


def test_every_clause_has_a_test_named_for_it():
    clauses = re.findall(
        r"(?m)^- \*\*(\d)\.(\d+)", (ROOT / "docs/rules.md").read_text(encoding="utf-8")
    )
    tests = re.findall(
        r"def test_(\d)_(\d+)_",
        "".join(
            (ROOT / f"tests/core/test_{it}.py").read_text() for it in ("clauses", "house_rules")
        ),
    )
    assert set(clauses) == set(tests) != set(), "each clause needs a test_N_M_... in tests/core/"
