"""Vector files."""

import gzip
import json
import struct
import tempfile
import warnings
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.data import DATA
from vsem_ref import read_vectors, write_vectors

LIST = DATA / "formats" / "expected.json"
PUBLISHED = json.loads(LIST.read_bytes()) if LIST.exists() else {"absent": {}}
CAUSES = {"invalid-utf8": "UTF-8", "truncated": "cut short", "unsupported-format": "not supported"}


@pytest.mark.parametrize("name", PUBLISHED)
def test_published_files(data, name):
    facts, path = PUBLISHED[name], data / "formats" / name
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
        (b"a 1,5 2\n", "'1,5' is not a number"),
        (b"3 1\na 1\n", "cut short"),
        (b"1 1\na 1\nb 2\n", "only 1"),
        (b"99999999999999 300\n", "header"),
        (b"1 -3\n", "header"),
        (b"2 2\na " + struct.pack("<2f", 1, 2) + b"b \0\0", "row 2.*cut short"),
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
