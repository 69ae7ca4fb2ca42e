"""The commands that work on text and vectors."""

import json
import math
import os
import pty
import signal
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from vsem_ref.oracle.ops import EXPLAINED

from vsem_ref import cosine, read_vectors
from vsem_ref.cli.main import COMMANDS

TOPICS = [
    ["cat", "dog", "fox", "hen"],
    ["red", "blue", "green", "pink"],
    ["один", "два", "три", "пять"],
]


def write_corpus(name="corpus.txt", topics=TOPICS, lines=150):
    random = Random(name)
    Path(name).write_text(
        "\n".join(" ".join(random.choices(topics[i % len(topics)], k=6)) for i in range(lines)),
        encoding="utf-8",
    )
    return name


@pytest.fixture
def glove(data):
    return data / "vectors" / "glove.6B.50d.top20000.bin"


@pytest.fixture
def plane(vsem):
    Path("v.txt").write_text(
        "she 1 0 1\nhe -1 0 1\nnurse 3 4 0\nPilot -4 3 0\n$\\x1b[2J$ 1 1 1\n".replace(
            "\\x1b", "\x1b"
        )
    )
    return "v.txt"


@pytest.mark.parametrize("command", [name for group in COMMANDS.values() for name in group])
def test_help_has_an_example(vsem, command):
    done = vsem(command, "--help")
    assert done.status == 0 and f"vsem {command}" in done.out.split("\nexample")[1]


@pytest.mark.parametrize("method", ["tfidf", "ppmi", "lsa", "ppmi-svd", "sgns", "cbow"])
def test_each_method_finds_the_topics(vsem, method):
    options = "--method", method, "--dimension=3", "--subsample=0", "--format=json"
    assert vsem("embed", write_corpus(), "out", *options).json["words"] == 12
    found = vsem("neighbours", "out", "ДВА", "-k3", "--format=json").json
    assert {row["word"] for row in found} == {"один", "три", "пять"}


def test_sparse_neighbours_have_the_true_cosine(vsem):
    Path("s.tsv").write_text("word\tcontext\tweight\na\tx\t1\nb\tx\t3\nb\ty\t4\n")
    assert vsem("neighbours", "s.tsv", "a", "--format=json").json == [{"word": "b", "cosine": 0.6}]


def test_terms_and_search_from_standard_input(vsem):
    text = "good romeo romeo\n\ngood fool\n"
    (row,) = vsem("terms", "-", "1", "--format=json", stdin=text).json
    assert row["terms"] == {"romeo": pytest.approx(math.log10(3) * math.log10(2))}
    done = vsem("search", "-", "fool", "romoe", "--format=json", stdin=text)
    assert [hit["document"] for hit in done.json] == ["line 3"] and "did you mean romeo" in done.err


def test_words_cannot_steer_the_terminal(vsem, plane):
    assert "\\x1b[2J" in vsem("neighbours", plane, "she").out


def test_bias_and_debias(vsem, plane):
    measure = "nurse,pilot", "--pairs=she:he", "--format=json"
    assert vsem("bias", plane, *measure).json["direct_bias"] == pytest.approx(0.7)
    assert vsem("debias", plane, "fair.txt", "--pairs=she:he").status == 0
    assert vsem("bias", "fair.txt", *measure).json["direct_bias"] == pytest.approx(0)
    assert cosine(read_vectors("fair.txt")["she"], [1, 0, 1]) == pytest.approx(1)


def test_drift_finds_the_word_that_changed_its_company(vsem):
    topics = [[f"{a}{b}" for b in "abcd"] for a in "pqrs"]
    write_corpus("old", [topics[0] + ["mouse"], *topics[1:]], 400)
    write_corpus("new", [*topics[:3], topics[3] + ["mouse"]], 400)
    options = "old", "new", "--dimension=4", "--min-count=5"
    top = vsem("drift", *options, "--format=json").json["words"][0]
    assert (top["word"], top["before"][0][0], top["after"][0][0]) == ("mouse", "p", "s")
    assert vsem("plot", "drift", *options, "mouse", "-o", "d.svg").status == 0
    assert "mouse, after" in Path("d.svg").read_text(encoding="utf-8")


def test_classify(vsem, plane):
    Path("l.tsv").write_text("a\tthe nurse she\nb\tthe he\nc\tthe she\n" * 20)
    for options in [], ["--vectors", plane]:
        result = vsem("classify", "l.tsv", "--predict=he", "--format=json", *options).json
        assert (result["tested_on"], result["predictions"][0]["label"]) == (12, "b")


@pytest.mark.parametrize(
    ("args", "label"),
    [
        ("words v.txt she he $\x1b[2J$", "$\\x1b[2J$"),
        ("words v.txt --analogy he she pilot nurse", "Pilot"),
        ("faces v.txt she he nurse", "nurse"),
        ("table corpus.txt cat red", "tf-idf"),
        ("table corpus.txt cat --method ppmi", "dog"),
        ("spectrum corpus.txt", "singular"),
        ("loss corpus.txt --dimension 4", "epoch"),
    ],
)
def test_pictures(vsem, plane, args, label):
    write_corpus()
    assert vsem("plot", *args.split(" "), "-o", "p.svg").status == 0
    assert label in Path("p.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize("op", EXPLAINED)
def test_explain_ends_in_the_lectures_figure(vsem, op):
    figures = {
        "cosine": "0.974245",
        "tfidf": "0.227645",
        "pmi": "3.73697",
        "ppmi": "3.73697",
        "svd": "44.7034",
        "sgns_loss": "2.04229",
        "sgns_step": "(0.501086, -0.211949)",
    }
    assert f"= {figures[op]}\n" in vsem("explain", op).out
    assert vsem("explain", op, "--format=json").json["steps"]


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ("neighbours v.txt nurze", "did you mean nurse"),
        ("neighbours absent she", "absent"),
        ("neighbours . she", "directory"),
        ("neighbours v.txt she --encoding=x", "encoding"),
        ("analogy v.txt she he nurse -k0", "whole number"),
        ("dat v.txt she he", "7"),
        ("embed v.txt v.txt", "is an input"),
        ("embed v.txt no/where", "no file"),
        ("embed v.txt out --min-count=99", "min-count"),
        ("evaluate v.txt v.txt", "v.txt"),
        ("explain cosine {", "bad arguments"),
        ('explain cosine {"v":[0],"w":[1]}', "zero vector"),
        ("bias v.txt nurse --pairs=she", "pairs such as"),
        ("drift v.txt v.txt --min-count=1", "too few"),
        ("classify -", "empty"),
        ("plot words v.txt she -o p.png", "two words"),
        ("plot faces v.txt she he -o p.doc", ".png"),
        ("nonsense", "no command"),
    ],
)
def test_bad_input_gets_a_clear_error(vsem, plane, args, said):
    done = vsem(*args.split())
    assert done.status == 2 and said in done.err and os.listdir() == ["v.txt"]


def test_long_work_warns_shows_progress_and_stops_cleanly(vsem):
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "vsem_ref", "embed", write_corpus(), "out", "--epochs=99999"]
    default = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(command, stderr=terminal, preexec_fn=default) as process:
        os.close(terminal)
        shown = b""
        while b"left" not in shown:
            shown += os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130 and b"hours" in shown and os.listdir() == ["corpus.txt"]
    os.close(screen)


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("wordsim353.tsv", {"spearman": 0.522192, "pairs": 319}),
        ("simlex999.txt", {"spearman": 0.271328, "pairs": 923}),
        ("SimLex-999-original.txt", {"spearman": 0.271328, "pairs": 923}),
        ("questions-words.txt", {"correct": 6268, "attempted": 12042}),
    ],
)
def test_evaluate_agrees_with_gensim(vsem, data, glove, name, figures):
    result = vsem("evaluate", glove, data / "eval" / name, "--format", "json").json
    assert {key: round(result[key], 6) for key in figures} == figures


def test_analogy_dat_and_classify_on_real_data(vsem, data, glove):
    best = vsem("analogy", glove, "man", "King", "woman", "--method=unit", "--format=json").json[0]
    assert (best["word"], round(best["score"], 4)) == ("queen", 0.8524)
    near, far = (
        json.loads(vsem("dat", glove, *words.split(), "--format=json").out)["score"]
        for words in (
            "cat dog horse cow pig sheep goat",
            "cat law volcano spoon algebra passport knife",
        )
    )
    assert near < 50 < far
    reviews = data / "sentiment" / "movieReviewSnippets_GroundTruth.txt"
    assert vsem("classify", reviews, r"--tokens=\b\w\w+\b", "--format=json").json["correct"] == 1666
