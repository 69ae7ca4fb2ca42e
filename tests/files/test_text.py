"""Corpora, word lists and evaluation sets, as people and spreadsheets save them."""

import pytest

from vsem_ref.files.datasets import read_benchmark, read_labelled
from vsem_ref.files.matrices import read_matrix
from vsem_ref.files.text import read_corpus, read_words

BANNER = "%%MatrixMarket matrix coordinate real general\n"


@pytest.fixture
def saved(tmp_path):
    def save(text, name="set.txt"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return str(tmp_path / name)

    return save


@pytest.mark.parametrize(
    "text",
    [
        "# a, b\ncat\tdog\t7.5\ncup\tmug\t9\nsun\tpen\t0.25",
        "\ufeffcat dog 7.5\r\n\r\ncup  mug 9\r\nsun pen .25\r\n",
        "cat dog 7,5\ncup mug 9\nsun pen 0,25\n",
        "My ratings;;\n;;\nWord 1;Word 2;Score\ncat;dog;7,5\ncup;mug;9\n;;\nsun;pen;0,25\n",
        '"a","b","rating"\n"cat","dog","7,5"\n"cup","mug","9"\n"sun","pen","0,25"\n',
        ",a,b,rating\n0,cat,dog,7.5\n1,cup,mug,9\n2,sun,pen,0.25\n",
        "a\tb\tPOS\tSimLex999\tSD\ncat\tdog\tN\t7.5\t1\ncup\tmug\tN\t9\t2\nsun\tpen\tN\t0.25\t3\n",
        "a,b,human_sd,score\ncat,dog,1,7.5\ncup,mug,2,9\nsun,pen,3,0.25\n",
        "score,a,b,raters\n7.5,cat,dog,3\n9,cup,mug,4\n0.25,sun,pen,5\n",
    ],
)
def test_rated_pairs(saved, text):
    assert read_benchmark(saved(text)) == [
        ("cat", "dog", 7.5),
        ("cup", "mug", 9),
        ("sun", "pen", 0.25),
    ]


@pytest.mark.parametrize(
    "text",
    [
        ": one\na b c d\ne f g h\n: two\ni j k l",
        "\ufeffTitle,,,\r\n: one,,,\r\na,b,c,d\r\ne,f,g,h\r\n,,,\r\n:,two,,\r\ni,j,k,l\r\n",
    ],
)
def test_analogies(saved, text):
    assert read_benchmark(saved(text)) == {
        "one": [list("abcd"), list("efgh")],
        "two": [list("ijkl")],
    }


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("\n\n", "empty"),
        ("a b 1\nc d 2\ne f\n", "line 3"),
        ("a,b,score\nc,d,n/a\ne,f,1\ng,h,2\n", "line 2"),
        ("a,b,\nc,d,1\ne,f,2\n", "line 1"),
        ("a b 1\nc d 2\ne f nan\n", "line 3"),
        ("a,b,1\nc,d,2\ne,f,7,5\n", "line 3"),
        ("a b c d\ne f g\nh i j k\n", "line 2"),
        (b"a b 1\ncaf\xe9 b 2\n", "line 2.*UTF-8"),
        ("a b 1".encode("utf-16"), "UTF-8"),
    ],
)
def test_flaws_are_named(saved, text, said):
    with pytest.raises(ValueError, match=f"set.txt.*{said}"):
        read_benchmark(saved(text))


@pytest.mark.parametrize(
    "text",
    [
        'yes\ta "good one\nno\tbad, so bad\nYes\tfine by me\n',
        'text,label\n"a ""good one",yes\n"bad, so bad",no\nfine by me,yes\n',
    ],
)
def test_labelled_text(saved, text):
    assert read_labelled(saved(text)) == [
        ("yes", 'a "good one'),
        ("no", "bad, so bad"),
        ("yes", "fine by me"),
    ]


def test_ratings_count_by_their_sign(saved):
    text = "".join(f"{i}\t{rating}\tsome words\n" for i, rating in enumerate([-2, 0, 0.5, 3, 3]))
    assert [label for label, _ in read_labelled(saved(text))] == [
        "negative",
        None,
        *["positive"] * 3,
    ]


def test_corpora(saved, tmp_path):
    assert read_corpus(saved("\ufeffone\r\n\r\nдва\u0085три\n")) == {
        "line 1": "one",
        "line 3": "два\u0085три",
    }
    saved(b"\xff", ".hidden")
    assert list(read_corpus(str(tmp_path))) == ["set.txt"]


def test_word_lists(saved):
    pairs = [["she", "he"], ["her", "his"]]
    assert read_words("she:he, her:his") == read_words(saved("she he\r\n\r\nher,his")) == pairs
    assert (
        read_words(saved('{"x": [["she", "he", 0.5], ["her", "his"]]}', "w.json") + "#x") == pairs
    )


@pytest.mark.parametrize(
    "text",
    [
        "1,2.5\n3,0\n",
        "\ufeffTitle;;\r\n;a;b\r\nx;1;2,5\r\ny;3;0\r\n",
        ",0,1\n0,1,2.5\n1,3,0\n",
        "1 2.5\n\n3 0",
    ],
)
def test_csv_matrices(saved, text):
    assert read_matrix(saved(text)).toarray().tolist() == [[1, 2.5], [3, 0]]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("m.csv", "1,2\n3\n4,5"),
        ("m.csv", "1,2\n3,x\n4,5"),
        ("m.npy", "junk"),
        ("m.mtx", "junk"),
        *(("m.mtx", f"{BANNER}1 1 1\n1 1 {x}") for x in ("1,5", "1.5e", "")),
        ("m.mtx", "%%MatrixMarket matrix coordinate real general\n99999999999 2 1\n1 1 1\n"),
    ],
)
def test_flawed_matrices(saved, name, text):
    with pytest.raises(ValueError, match=name):
        read_matrix(saved(text, name))


def test_matrix_market_with_a_bom_and_no_last_line_end(saved):
    assert read_matrix(
        saved(f"\ufeff{BANNER}% mine\r\n1 2 1\r\n1 2 1.5 ", "m.mtx")
    ).toarray().tolist() == [[0, 1.5]]
