"""The sample. `test_project.py` takes the tour on it, with the usual seed."""

from pathlib import Path

import pytest

from tests.tools.experiments.sample import patterns
from vsem_ref.cli.main import main
from vsem_ref.teaching.sample.contents import contents


@pytest.mark.slow
def test_the_patterns_show_with_another_seed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shown = patterns(seed=99, options="--dimension 16")
    assert [pattern for pattern, shows in shown.items() if not shows] == []


def test_it_says_what_it_is_and_never_says_what_ong_choi_is():
    files = contents()
    assert files.pop("README.txt").startswith("This sample is made up.")
    lines = {line for text in files.values() for line in text.splitlines() if "ongchoi" in line}
    greens = "green", "spinach", "chard", "kale", "cabbage"
    assert lines and not any(green in line for line in lines for green in greens)


def test_it_completes_a_folder_but_replaces_no_file(tmp_path, capsys):
    command, jobs, pairs = ["sample", str(tmp_path)], tmp_path / "jobs.txt", tmp_path / "pairs.txt"
    assert main(command) == 0
    pairs.unlink()
    assert main(command) == 0 and pairs.exists()
    jobs.write_text("mine"), Path(tmp_path, "README.txt").unlink()
    assert main(command) == 2 and "jobs.txt exists" in capsys.readouterr().err
    assert jobs.read_text() == "mine" and not Path(tmp_path, "README.txt").exists()
