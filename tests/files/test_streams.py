"""Bytes and text, packed or not."""

import bz2
import gzip
import io
import lzma
import zipfile

import pytest

from vsem_ref.files.streams import read_text


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def from_a_mac(data):
    return zipped({"d/": "", "d/a.txt": data, "__MACOSX/d/._a.txt": "\0"})


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, from_a_mac])
def test_packed_text(saved, pack):
    packed = pack("\ufeffодин\r\ntwo\r".encode())
    assert read_text(saved(packed)) == "один\ntwo\n"
    with pytest.raises(ValueError, match=r"set.txt: .* cannot unpack"):
        read_text(saved(packed[:-9]))


def test_one_file_of_several_in_a_zip(saved):
    saved(zipped({"a.txt": "one", "b.txt": "two"}), "z.zip")
    assert read_text("z.zip#b.txt") == "two"
    for source in "z.zip", "z.zip#c.txt":
        with pytest.raises(ValueError, match=r"z.zip#NAME; it has a.txt, b.txt"):
            read_text(source)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"one\ncaf\xe9\n", "line 2.*UTF-8"),
        ("one".encode("utf-16"), "UTF-8"),
        (zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""}), "save it as CSV"),
        (gzip.compress(b" " * 1_000_001, mtime=0), "limit of 1 MB"),
    ],
    ids=["latin-1", "utf-16", "xlsx", "too large"],
)
def test_what_is_not_read(saved, content, said):
    with pytest.raises(ValueError, match=f"set.txt.*{said}"):
        read_text(saved(content), most=10**6)
