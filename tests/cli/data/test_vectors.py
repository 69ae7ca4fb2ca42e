"""The commands that read vectors."""

from pathlib import Path

import pytest

from vsem_ref import cosine, read_vectors


def test_sparse_neighbours_have_the_true_cosine(run):
    Path("s.tsv").write_text("word\tcontext\tweight\na\tx\t1\nb\tx\t3\nb\ty\t4\nc\ty\t1\n")
    assert run("neighbours", "s.tsv", "a", "--format=json").json == [{"word": "b", "cosine": 0.6}]


def test_words_cannot_steer_the_terminal(run, plane):
    assert "\\x1b[2J" in run("neighbours", plane, "she").out


def test_a_readers_warning_is_one_line(run):
    done = run("neighbours", "-", "a", stdin="a 1 2\nb 2 1\na 0 1\n")
    assert (
        done.status == 0
        and done.err.startswith("vsem: -: 1 repeated")
        and done.err.count("\n") == 1
    )


def test_bias_and_debias(run, plane):
    measure = "nurse,pilot", "--pairs=she:he", "--format=json"
    assert run("bias", plane, *measure).json["direct_bias"] == pytest.approx(0.7)
    for _ in range(2):
        assert run("debias", plane, "fair.txt", "--pairs=she:he").status == 0
    after = run("bias", "fair.txt", *measure).json
    assert after["direct_bias"] == pytest.approx(0) and after["words"][0]["leans_to"] == "neither"
    assert cosine(read_vectors("fair.txt")["she"], [1, 0, 1]) == pytest.approx(1)


def test_a_word_list_is_an_input(run, plane):
    Path("l.json").write_text('{"p": [["she", "he"]]}')
    assert "is an input" in run("debias", plane, "l.json", "--pairs=l.json#p").err


def test_evaluate_says_which_columns_it_used(run, plane):
    Path("r.csv").write_text("a,b,up,down\nshe,he,2,2\nshe,nurse,3,1\nshe,PILOT,1,3\nshe,x,4,0\n")
    assert "--score-column" in run("evaluate", plane, "r.csv").err
    assert run("evaluate", plane, "r.csv", "--score-column=down", "--format=json").json == {
        "spearman": pytest.approx(-1),
        "pairs": 3,
        "skipped": 1,
        "columns": ["a", "b", "down"],
    }


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("wordsim353.tsv", {"spearman": 0.522192, "pairs": 319}),
        ("simlex999.txt", {"spearman": 0.271328, "pairs": 923}),
        ("SimLex-999-original.txt", {"spearman": 0.271328, "pairs": 923}),
        pytest.param(
            "questions-words.txt", {"correct": 6268, "attempted": 12042}, marks=pytest.mark.slow
        ),
    ],
)
def test_evaluate_agrees_with_gensim(run, data, glove, name, figures):
    result = run("evaluate", glove, data / "eval" / name, "--format", "json").json
    assert {key: round(result[key], 6) for key in figures} == figures


def test_analogy_and_dat_on_real_data(run, glove):
    best = run("analogy", glove, "man", "King", "woman", "--method=unit", "--format=json").json[0]
    assert (best["word"], round(best["score"], 4)) == ("queen", 0.8524)
    near, far = (
        run("dat", glove, *words.split(), "--format=json").json["score"]
        for words in (
            "cat dog horse cow pig sheep goat",
            "cat law volcano spoon algebra passport knife",
        )
    )
    assert near < 50 < far
