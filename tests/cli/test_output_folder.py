"""An export replaces only its own files, and is written whole or not at all."""

import errno
import json
from itertools import count
from pathlib import Path

import pytest

from bedlam_rules.cli.console import CommandError
from bedlam_rules.cli.output import write_folder

RECORD = ".bedlam-rules-export.json"

FIRST = {"cards/01-Ape.png": b"ape", "cards/02-Bär.png": b"bear", "box.pdf": b"box"}
SECOND = {"cards/01-Ape.png": b"new ape", "tabletop/deck-1.png": b"deck", "box.pdf": b"new box"}


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() if path.is_file() else None
        for path in folder.rglob("*")
    }


def test_a_second_export_replaces_the_first_and_leaves_other_files(tmp_path):
    write_folder(tmp_path, FIRST)
    (tmp_path / "cards/notes.txt").write_bytes(b"mine")
    write_folder(tmp_path, SECOND)
    found = contents(tmp_path)
    del found[RECORD]
    assert found == SECOND | {"cards/notes.txt": b"mine", "cards": None, "tabletop": None}


@pytest.mark.parametrize("name", ["box.pdf", "tabletop", RECORD])
@pytest.mark.parametrize("is_first", [True, False])
def test_a_file_that_somebody_made_or_changed_stops_it(tmp_path, name, is_first):
    if not is_first:
        write_folder(tmp_path, FIRST)
    (tmp_path / name).write_bytes(b"mine")
    before = contents(tmp_path)
    with pytest.raises(CommandError, match=r"is not as an export left it|is not a folder"):
        write_folder(tmp_path, SECOND)
    assert contents(tmp_path) == before


def test_a_changed_file_that_is_no_longer_needed_is_kept(tmp_path):
    write_folder(tmp_path, FIRST)
    (tmp_path / "cards/02-Bär.png").write_bytes(b"retouched")
    write_folder(tmp_path, SECOND)
    assert contents(tmp_path)["cards/02-Bär.png"] == b"retouched"


def test_a_record_cannot_claim_a_file_outside_its_folder(tmp_path):
    write_folder(tmp_path / "out", FIRST)
    (tmp_path / "mine").write_bytes(b"box")
    record = json.loads((tmp_path / "out" / RECORD).read_text())
    record["sha256"]["../mine"] = record["sha256"]["box.pdf"]
    (tmp_path / "out" / RECORD).write_text(json.dumps(record))
    write_folder(tmp_path / "out", SECOND)
    assert (tmp_path / "mine").exists()


@pytest.mark.parametrize("method", ["write_bytes", "rename"])
@pytest.mark.parametrize("is_first", [True, False])
def test_a_failure_at_any_step_puts_everything_back(tmp_path, monkeypatch, method, is_first):
    if not is_first:
        write_folder(tmp_path / "out", FIRST)
    before, real = contents(tmp_path), getattr(Path, method)

    def failing_at(step):
        calls = count()

        def call(*arguments):
            if next(calls) == step:
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(*arguments)

        return call

    for step in range(8 if method == "rename" and not is_first else 4):
        monkeypatch.setattr(Path, method, failing_at(step))
        with pytest.raises(CommandError, match="No space left on device"):
            write_folder(tmp_path / "out", SECOND)
        assert contents(tmp_path) == before
