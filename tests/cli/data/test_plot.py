"""`vsem plot`."""

from pathlib import Path

import pytest

from tests.corpora import write_corpus


@pytest.mark.parametrize(
    ("args", "label"),
    [
        ("words v.txt she he $\x1b[2J$", "$\\x1b[2J$"),
        ("words v.txt --analogy he she pilot nurse", "Pilot"),
        ("faces v.txt she he nurse", "nurse"),
        ("table corpus.txt ca re --tokens=[a-z]{2}", "tf-idf"),
        ("table corpus.txt cat --method ppmi", "dog"),
        ("spectrum corpus.txt", "singular"),
        ("loss corpus.txt --dimension 4 --epochs 3", "epoch"),
    ],
)
def test_pictures(run, plane, args, label):
    write_corpus()
    assert run("plot", *args.split(" "), "-o", "p.svg").status == 0
    assert label in Path("p.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["p.png", "p.svg", "p.pdf"])
def test_a_picture_replaces_only_one_of_ours(run, plane, name):
    from matplotlib.figure import Figure

    command = "plot", "words", plane, "she", "he", "-o", name
    assert run(*command).status == run(*command).status == 0
    Figure().savefig(name)
    assert "not an earlier output" in run(*command).err
