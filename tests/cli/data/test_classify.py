"""`vsem classify`."""

from pathlib import Path

import pytest


@pytest.mark.parametrize("options", [[], ["--vectors=v.txt"]])
def test_three_labels(run, plane, options):
    Path("l.tsv").write_text("a\tthe nurse she\nb\tthe he\nc\tthe she\n" * 20)
    result = run("classify", "l.tsv", "--predict=he", "--format=json", *options).json
    assert (result["tested_on"], result["predictions"][0]["label"]) == (12, "b")
    assert (result["label_column"], result["text_column"]) == ("column 1", "column 2")


def test_a_prediction_has_its_probability_and_says_when_no_word_is_known(run):
    rows = "split,label,text\n" + "x,yes,fun\n" * 3 + "y,no,dull\n" * 2
    done = run("classify", "-", "--predict=dull!", "--predict=zebra", "--format=json", stdin=rows)
    yes, no = 3 / 4 * 1 / 5, 1 / 4 * 2 / 3  # P(c) · P(dull | c), with one added to each count
    assert [list(row.values()) for row in done.json["predictions"]] == [
        ["no", pytest.approx(no / (yes + no)), 1, "dull!"],
        ["yes", pytest.approx(3 / 4), 0, "zebra"],
    ]
    assert "no word of 'zebra' is known" in done.err and "dull" not in done.err


def test_two_labels_get_scikit_learns_probability(run, plane):
    models = pytest.importorskip("sklearn.linear_model")
    rows = "a\tshe\nb\the\na\tnurse\nb\tshe\na\the\n"
    options = "--vectors", plane, "--text-column=2", "--predict=he", "--format=json"
    (ours,) = run("classify", "-", *options, stdin=rows).json["predictions"]
    she, he, nurse = [1, 0, 1], [-1, 0, 1], [3, 4, 0]
    theirs = models.LogisticRegression(tol=1e-9).fit([she, he, nurse, she], list("abab"))
    assert ours["label"] == "b"
    assert ours["probability"] == pytest.approx(theirs.predict_proba([he])[0][1], abs=1e-4)


@pytest.mark.parametrize(("name", "right"), [("movie", [1666, 2111]), ("amazon", [519, 714])])
def test_the_reviews_agree_with_scikit_learn(run, data, name, right):
    reviews = data / "sentiment" / f"{name}ReviewSnippets_GroundTruth.txt"
    result = run("classify", reviews, r"--tokens=\b\w\w+\b", "--format=json").json
    assert [result["correct"], result["tested_on"]] == right
