"""Corpora."""

import gzip
import os

import pytest

from vsem_ref import write_vectors
from vsem_ref.files import corpora, streams
from vsem_ref.files.corpora import read_corpus


def test_the_lines_of_a_file(saved):
    text = "\ufeffone\r\n\r\nдва\u0085три\n"
    assert read_corpus(saved(text)) == {"line 1": "one", "line 3": "два\u0085три"}


def test_what_is_no_document(saved, notices):
    saved("cat", "d/a.txt"), saved(gzip.compress(b"dog"), "d/sub/b.gz"), saved("", "d/empty")
    saved(b"\xff", "d/.hidden"), saved("[x]".encode("utf-16"), "d/desktop.ini")
    saved(b"\xd0\xcf\0", "d/Thumbs.db"), saved(b"PK\3\4", "d/a.docx"), saved("%PDF-1", "d/a.pdf")
    saved("word\tcontext\tweight\n", "d/o.tsv"), write_vectors("d/o.vec", {"cat": [1 / 3]})
    assert read_corpus("d") == {"a.txt": "cat", "empty": "", os.path.join("sub", "b.gz"): "dog"}
    assert "5 file(s) are left out" in notices()


@pytest.mark.parametrize(
    "content", [b"caf\xe9", "cat".encode("utf-16"), gzip.compress(b"cat" * 99, mtime=0)[:-9]]
)
def test_a_document_that_cannot_be_read_is_not_left_out(saved, content):
    saved("cat", "d/a.txt"), saved(content, "d/b.txt")
    with pytest.raises(ValueError, match=r"b\.txt"):
        read_corpus("d")


def test_links_lead_to_each_folder_once(saved):
    saved("cat", "d/sub/a.txt"), saved("dog", "other/b.txt"), saved("no", "beside.txt")
    for name, target in {"sub/up": "..", "out": "..", "alias": "sub", "more": "../other"}.items():
        os.symlink(target, f"d/{name}")
    os.symlink(".", "other/self")
    assert read_corpus("d") == {"more/b.txt": "dog", "sub/a.txt": "cat"}


def test_the_limit_is_on_the_whole_folder_once_unpacked(saved, monkeypatch):
    monkeypatch.setattr(corpora, "check_size", lambda *args: streams.check_size(*args, 10**6))
    for name in "ab":
        saved(gzip.compress(b"a " * 300_000), f"d/{name}.gz")
    with pytest.raises(ValueError, match=r"^d: .* limit of 1 MB"):
        read_corpus("d")
