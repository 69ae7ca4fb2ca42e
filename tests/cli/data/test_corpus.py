"""`embed`, `terms`, `search` and `drift`."""

import math
import os
from pathlib import Path

import pytest

from tests.corpora import write_corpus
from vsem_ref import read_vectors
from vsem_ref.files.vectors.sparse import read_sparse

METHODS = ["tfidf", "ppmi", "lsa", "ppmi-svd", "sgns", "cbow"]


def test_each_method_finds_the_topics_and_replaces_the_last_ones_file(run):
    for method in [*METHODS, "tfidf"]:
        options = f"--method={method}", "--dimension=3", "--subsample=0", "--epochs=3"
        assert run("embed", write_corpus(), "out", *options, "--format=json").json["words"] == 12
        found = run("neighbours", "out", "ДВА", "-k3", "--format=json").json
        assert {row["word"] for row in found} == {"один", "три", "пять"}, method


@pytest.mark.parametrize("method", METHODS)
def test_a_corpus_that_can_teach_nothing_is_an_error(run, method):
    os.mkdir("d"), Path("d/words").write_text("cat\ndog\n" * 9)
    done = run("embed", "d", "out", f"--method={method}")
    assert done.status == 2 and ("is 0" in done.err or "no word has a context" in done.err)
    assert os.listdir() == ["d"]


def test_an_output_in_the_corpus_folder_changes_nothing(run):
    os.mkdir("d"), write_corpus("d/a"), Path("d/b").write_text("cat cow")
    written = []
    for _ in range(2):
        assert run("embed", "d", "d/out", "--method=tfidf").status == 0
        written.append(Path("d/out").read_bytes())
    assert written[0] == written[1]


@pytest.mark.parametrize("corpus", ["d", "d/a"])
def test_no_document_is_written_over(run, corpus):
    os.mkdir("d"), write_corpus("d/a"), Path("d/b").write_text("mine")
    assert run("embed", corpus, "d/b", "--method=ppmi").status == 2
    assert Path("d/b").read_text() == "mine"


def test_standard_output_holds_only_the_data(run):
    done = run("embed", write_corpus(), "-", "--method=lsa", "--dimension=3")
    Path("v").write_text(done.out, encoding="utf-8")
    assert len(read_vectors("v")) == 12 and "dimension" in done.err
    assert "два" in run("neighbours", "-", "три", "-k3", stdin=done.out).out


def test_terms_and_search_from_standard_input(run):
    text = "good romeo romeo\n\ngood fool\n"
    (row,) = run("terms", "-", "1", "--format=json", stdin=text).json
    assert row["terms"] == {"romeo": pytest.approx(math.log10(3) * math.log10(2))}
    done = run("search", "-", "fool", "romoe", "--format=json", stdin=text)
    assert [hit["document"] for hit in done.json] == ["line 3"] and "did you mean romeo" in done.err


def test_the_pattern_of_tokens_holds_for_corpus_and_query(run):
    text, tokens = "c++ is long\nc# is long\n", r"--tokens=\S+"
    assert "c++" in run("terms", "-", tokens, stdin=text).out
    assert (
        "\nc#\tis\t"
        in run("embed", "-", "-", tokens, "--method=ppmi", "--min-count=1", stdin=text).out
    )
    hits = run("search", "-", "C#", tokens, "--format=json", stdin=text).json
    assert [hit["document"] for hit in hits] == ["line 2"]


def test_drift_finds_the_word_that_changed_its_company(run):
    topics = [[f"{a}{b}" for b in "abcd"] for a in "pqrs"]
    write_corpus("old", [[*topics[0], "m.use"], *topics[1:]], 400)
    write_corpus("new", [*topics[:3], [*topics[3], "m.use"]], 400)
    options = "old", "new", "--dimension=4", "--min-count=5", r"--tokens=\S+"
    top = run("drift", *options, "--format=json").json["words"][0]
    assert (top["word"], top["before"][0][0], top["after"][0][0]) == ("m.use", "p", "s")
    (still,) = run("drift", *options, "--word=QA", "--format=json").json["words"]
    assert top["changed"] and not still["changed"]
    assert "m.use, after" in run("plot", "drift", *options, "m.use", "-o", "-").out


def test_the_slides_pmi_answers_the_exam_question(run):
    """data 50 times, science 30 times, both 20 times, in 1,000 tokens, of which one is rare."""
    text = "data science\n" * 20 + "data\n" * 30 + "science\n" * 10 + "the\n" * 919 + "rare"
    options = "--method=ppmi", "--pmi=tokens"
    run("embed", "-", "out", *options, stdin=text)
    assert read_sparse("out")["data"] == pytest.approx({"science": 3.74}, abs=0.005)
    picture = run("plot", "table", "-", "data", *options, "-o", "-", stdin=text)
    assert ">3.74<" in picture.out


def test_the_slides_tf_is_the_count(run):
    text, idf = "good fool fool fool wit\ngood battle\n", math.log10(2)
    (row,) = run("terms", "-", "1", "--tf=raw", "--format=json", stdin=text).json
    assert row["terms"] == pytest.approx({"fool": 3 * idf, "wit": idf})
    (hit,) = run("search", "-", "fool fool wit", "--tf=raw", "--format=json", stdin=text).json
    assert hit["cosine"] == pytest.approx((3 * 2 + 1) / math.sqrt(10 * 5))
    assert ">0.90<" in run("plot", "table", "-", "fool", "--tf=raw", "-o", "-", stdin=text).out
    options = "-", "out", "--min-count=1", "--tf=raw"
    run("embed", *options, "--method=tfidf", stdin=text)
    assert read_sparse("out")["fool"] == pytest.approx({"line 1": 3 * idf})
    run("embed", *options, "--method=lsa", stdin=text)
    assert math.hypot(*read_vectors("out")["fool"]) == pytest.approx(3 * idf)
