"""`vsem audit` as a command: its files, its config, its errors and its progress."""

import sys
from pathlib import Path

import numpy as np
import pytest
import scipy.io
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

from tests.workflows.audit.pipelines import counts, lectures, ppmi, run, saved
from vsem_ref.cli import progress
from vsem_ref.cli.main import main


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_scikit_learns_tfidf_of_the_plays_differs_until_it_is_pinned(data):
    plays = sorted((data / "shakespeare").iterdir())[::12]
    table = CountVectorizer(input="filename").fit_transform(plays)
    scipy.io.mmwrite("counts.mtx", table)
    files = "counts.mtx", TfidfTransformer().fit_transform(table)
    done = run("tfidf", *files, options=["--pin"])
    assert done.status == 0 and "Pinned norm = l2" in done.out
    assert 'idf = "smooth-plus-one"' in Path("vsem.toml").read_text()
    assert run("tfidf", *files).status == 0


def test_a_known_failure_passes():
    weights = ppmi(counts()).round(2)
    assert run("ppmi", counts(), weights).status == 1
    Path("vsem.toml").write_text('[ppmi]\nknown_failures = ["rounded-result"]\n')
    assert run("ppmi", counts(), weights).status == 0


ONES = np.ones((2, 3))


@pytest.mark.parametrize(
    "op, matrices, options, said",
    [
        ("tfidf", [ONES, np.ones((3, 4))], [], "the counts are 2 × 3, but the weights are 3 × 4"),
        ("ppmi", [np.array([[1, -1]]), ONES], [], "row 0, column 1 has -1"),
        ("ppmi", [0 * ONES, ONES], [], "sum above 0"),
        ("ppmi", [ONES, ONES], ["--alpha=0"], "--alpha"),
        ("ppmi", [ONES, ONES], ["--fit=0.npy"], "only for tfidf"),
        ("tfidf", [ONES, ONES], ["--fit=fit.npy", "--output=fit.npy"], "fit.npy"),
        ("svd", [ONES, ONES], [], "the matrix, U, S and Vᵀ"),
        ("svd", [ONES, ONES, [1], ONES], [], "U must be 2 × 1 and Vᵀ 1 × 3"),
        ("svd", [ONES, ONES, ONES, ONES], [], "S must be"),
    ],
)
def test_bad_input(op, matrices, options, said):
    saved("fit", ONES)
    done = run(op, *matrices, options=options)
    assert done.status == 2 and said in done.err


def test_a_terminal_shows_progress(monkeypatch, capsys):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(progress, "REFRESH", -1)
    assert main(["audit", "tfidf", saved(0, counts()), saved(1, lectures(counts()))]) == 0
    assert "checking every cell: 5" in capsys.readouterr().err
