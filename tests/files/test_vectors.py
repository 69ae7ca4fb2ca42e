"""Vector files."""

import csv
import gzip
import json
import struct
import tempfile
import warnings
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.data import DATA
from vsem_ref import read_vectors, write_vectors
from vsem_ref.files.vectors.sparse import read_sparse, write_sparse

LIST = DATA / "formats" / "expected.json"
PUBLISHED = json.loads(LIST.read_bytes()) if LIST.exists() else {"absent": {}}
CAUSES = {"invalid-utf8": "UTF-8", "truncated": "cut short", "unsupported-format": "not supported"}


@pytest.mark.parametrize("name", PUBLISHED)
def test_published_files(data, name):
    facts, path = PUBLISHED[name], data / "formats" / name
    if "cut in the middle of a UTF-8 character" in facts["note"]:
        facts = facts["lenient"]
    if error := facts.get("error"):
        place = f"row {error['row']}:.*" if "row" in error else ""
        with pytest.raises(ValueError, match=f"{path.name}.*{place}{CAUSES[error['kind']]}"):
            read_vectors(path)
        return
    with warnings.catch_warnings(action="ignore"):
        vectors = read_vectors(path)
    words = list(vectors)
    assert (len(words), words[0], words[-1]) == (
        facts["words"],
        facts["first_word"],
        facts["last_word"],
    )
    assert words == facts.get("all_words", words)
    assert {len(v) for v in vectors.values()} == {facts["dim"]}
    assert vectors[words[0]][:3] == facts["first_values"]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "empty"),
        (b"2 2\na 1 2\nb 1\n", "row 2"),
        (b"a 1 2\nb 1 2 3\n", "row 2"),
        (b"a 1 2\nb 1 nan\n", "row 2.*NaN"),
        (b"a 1 2\nb 1 1_0\n", "row 2"),
        (b"word d1 d2\na 1,5 2\nb 3,5 4\n", "row 1: '1,5' is not a number"),
        (b"word d1 d2\na 1 NA\nb 3 4\n", "row 1: 'NA' is not a number"),
        (b"word d1 d2\na 1\nb 3 4\nc 5 6\n", "row 1: expected a word and 2"),
        (b"a 1,5 2\n", "'1,5' is not a number"),
        (b"3 1\na 1\n", "cut short"),
        (b"1 1\na 1\nb 2\n", "only 1"),
        (b"99999999999999 300\n", "header"),
        (b"1 -3\n", "header"),
        (b"2 2\na " + struct.pack("<2f", 1, 2) + b"b \0\0", "row 2.*cut short"),
        (b"a 1 2\ncaf\xe9 1 2\n", "row 2.*name its encoding"),
        (b"a 1 2\nCAF\xc9 1 2\n", "row 2.*name its encoding"),
        (b"a 1 2\n3 4\n", "row 2"),
        (b"0.5\t1.5\n-2.5\t3.5\n", "only numbers"),
        (b"2 10\na 1:0.5 9:0.25\nb 2:1\n", "index:value"),
        (b"a 1:0.5 9:0.25\nb 2:1 3:1\n", "index:value"),
        (b"a,0.5,1\nb,2,3\n", "spaces or tabs"),
        (b"word\tcontext\tweight\na\tb\t1\n", "sparse"),
        (b"\x80\x04\x95 a gensim model", "pickle"),
        (gzip.compress(b"a 1 2\n" * 99, mtime=0)[:-9], "gzip"),
    ],
)
def test_flaws_are_named(tmp_path, content, said):
    (tmp_path / "flawed").write_bytes(content)
    with pytest.raises(ValueError, match=f"flawed.*{said}"):
        read_vectors(tmp_path / "flawed")


def test_limit_blank_lines_and_repeats(tmp_path):
    (tmp_path / "v").write_bytes(b"\xef\xbb\xbf\r\n3 2\r\n\r\na 1 2\r\n\r\nb 3 4\r\na 5 6")
    assert dict(read_vectors(tmp_path / "v", limit=1)) == {"a": [1, 2]}
    with pytest.warns(match="'a' in row 3"):
        assert dict(read_vectors(tmp_path / "v")) == {"a": [1, 2], "b": [3, 4]}


@pytest.mark.parametrize(
    "content",
    [
        '"cat" 0.5 1.5 2.5\n"1990" 3.5 4.5 5.5\n',
        '"V1" "V2" "V3"\n"cat" 0.5 1.5 2.5\n"1990" 3.5 4.5 5.5\n',
        "\t0\t1\t2\ncat\t0.5\t1.5\t2.5\n1990\t3.5\t4.5\t5.5\n",
        "word\t0\t1\t2\ncat\t0.5\t1.5\t2.5\n1990\t3.5\t4.5\t5.5\n",
        "word d1 d2 d3\ncat 0.5 1.5 2.5\n1990 3.5 4.5 5.5\n",
    ],
)
def test_tables_from_r_and_pandas(saved, content):
    assert dict(read_vectors(saved(content))) == {"cat": [0.5, 1.5, 2.5], "1990": [3.5, 4.5, 5.5]}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("a 0 1 2\nb 1 2 3\n", ["a", "b"]),
        ('" 1 2\n"a" 3 4\n', ['"', '"a"']),
        ("1 2\na 1 2\n<unk> 3 4\n", ["a", "<unk>"]),
        ("new york 1 2\na 3 4\n", ["new york", "a"]),
        ("2 2\n  0.5 2\na 3 4\n", [" ", "a"]),
        ("  0.5 2\na 3 4\n", [" ", "a"]),
        (b"2 1\na \0\0\0?\n  \0\0\0?\n", ["a", " "]),
    ],
)
def test_odd_words(saved, content, words):
    assert list(read_vectors(saved(content))) == words


@pytest.mark.parametrize("word", ["猫猫".encode()[:-1], b"na\xc3", b"a" * 97 + b"\xe8"])
def test_a_word_cut_inside_a_character(saved, word):
    with pytest.warns(match="1 word.*cut.*row 2"):
        vectors = read_vectors(saved(b"a 1 2\n%s 3 4\n" % word))
    assert vectors[word.decode(errors="replace")] == [3, 4]


@pytest.mark.parametrize("phrase", ["new york", "a b", "new car", "in 1990", "of the day", "ы я"])
@pytest.mark.parametrize("end", [b"", b"\n"])
def test_a_binary_word_with_a_space_is_refused_by_name(saved, phrase, end):
    for seed in range(30):
        random = Random(seed)
        words = random.sample(["cat", "dog", phrase], 3)
        numbers = (struct.pack("<8f", *(random.gauss(0, 1) for _ in range(8))) for _ in words)
        rows = (word.encode() + b" " + row + end for word, row in zip(words, numbers))
        with pytest.raises(ValueError, match=f"'{phrase}' holds a space"):
            read_vectors(saved(b"3 8\n" + b"".join(rows), "v.bin"), encoding="latin-1")


def test_bytes_that_look_like_words_by_chance_are_numbers(saved):
    random = Random(0)
    scales = [10.0 ** random.randint(-12, 1) for _ in range(20_000)]
    rows = [struct.pack("<8f", *(random.gauss(0, x) for _ in range(8))) for x in scales]
    body = b"".join(b"w%d %s" % pair for pair in enumerate(rows))
    vectors = read_vectors(saved(b"20000 8\n" + body, "v.bin"))
    assert [struct.pack("<8f", *v) for v in vectors.values()] == rows


def test_text_holds_each_word_that_it_can_read_back(saved):
    vectors = {". . .": [1.0], " ": [2.0], "new york": [3.0]}
    write_vectors("v.txt", vectors)
    assert dict(read_vectors("v.txt")) == vectors
    for word in "route 66", "cat ", "a\nb", "":
        with pytest.raises(ValueError, match="cannot write"):
            write_vectors("v.txt", {word: [1]})


def test_sparse_names_stay_text_and_are_read_back(saved):
    names = ["=1+1", "-2", "@x", "'=y", "'tis", '"q.txt', '"both"', "a b", "a  b"]
    write_sparse("s.tsv", table := {"+": dict.fromkeys(names, 0.5)})
    assert read_sparse("s.tsv") == table
    with open("s.tsv", newline="") as file:
        _, *rows = csv.reader(file, delimiter="\t", strict=True)
    assert [row[1] for row in rows] == ["'=1+1", "'-2", "'@x", "''=y", *names[4:]]


WORDS = st.text(st.characters(exclude_categories=["Cs", "Cc"], exclude_characters=" "), min_size=1)
VECTORS = st.integers(1, 4).flatmap(
    lambda d: st.dictionaries(
        WORDS,
        st.lists(
            st.floats(width=32, allow_nan=False, allow_infinity=False), min_size=d, max_size=d
        ),
        min_size=1,
    )
)


@given(VECTORS, st.sampled_from(["v.txt", "v.bin", "v.txt.gz", "v.bin.gz"]))
def test_what_is_written_is_read_here_and_by_gensim(vectors, name):
    models = pytest.importorskip("gensim.models")
    with tempfile.TemporaryDirectory() as folder:
        write_vectors(path := Path(folder, name), vectors)
        assert list(read_vectors(path).items()) == list(vectors.items())
        theirs = models.KeyedVectors.load_word2vec_format(path, binary=".bin" in name)
    assert {word: theirs[word].tolist() for word in theirs.index_to_key} == vectors


@pytest.mark.parametrize(
    "flaw", [{"two words": [1]}, {"b": [1, 2]}, {"b": [float("nan")]}, {"b": [1e39]}]
)
def test_a_failed_write_loses_nothing(tmp_path, flaw):
    (path := tmp_path / "v.bin").write_text("before")
    with pytest.raises(ValueError, match="row 2"):
        write_vectors(path, {"a": [1]} | flaw)
    assert path.read_text() == "before" and list(tmp_path.iterdir()) == [path]


def test_a_spreadsheets_total_is_no_word_but_the_word_total_is(saved):
    table = "word\tx\ty\ncat\t0.33\t2\ndog\t0.33\t-1\n"
    with pytest.warns(match="'Total', sums the others"):
        assert list(read_vectors(saved(table + "Total\t0.67\t1\n"))) == ["cat", "dog"]
    assert read_vectors(saved(table + "total\t0.5\t1\n"))["total"] == [0.5, 1]


@pytest.mark.parametrize("header", ["", "word\td1\td2\n", "\t0\t1\n"])
def test_a_table_may_start_with_words_that_hold_spaces(saved, header):
    path = saved(f"{header}new york\t0.5\t1\nle havre\t2\t3\nrome\t4.5\t5.5\n")
    assert dict(read_vectors(path)) == {
        "new york": [0.5, 1],
        "le havre": [2, 3],
        "rome": [4.5, 5.5],
    }
