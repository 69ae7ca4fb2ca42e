"""Bytes and text out of files, standard input and archives."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module
from io import BufferedReader
from typing import IO, cast

FileName = str | os.PathLike[str]
CHUNK = 4 << 20  # bytes

# Text is held in memory, where its tokens take several times as much again. This is five times
# text8, and about 90 million words, which plain Python needs days to train on.
MOST_TEXT = 500_000_000  # bytes, after unpacking

ZIP = b"PK\x03\x04"
_PACKED = re.compile(  # Each group has the name of the module that unpacks it.
    rb"(?P<gzip>\x1f\x8b)|(?P<bz2>BZh\d1AY&SY)|(?P<lzma>\xfd7zXZ\0)|(?P<zipfile>%s)" % ZIP
)


def split_name(source: str) -> tuple[str, str]:
    """`FILE#NAME` names a part of a file. A file with # in its own name is taken whole."""
    path, _, name = source.rpartition("#")
    return (path, name) if os.path.isfile(path) and not os.path.exists(source) else (source, "")


@contextmanager
def chunks(source: FileName) -> Iterator[Iterator[bytes]]:
    """The content of a file, or of standard input for `-`, a piece at a time.

    It is unpacked if it starts as gzip, bzip2, xz or zip does. `FILE#NAME` is one file of a zip.
    """
    path, member = split_name(os.fspath(source))
    with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
        packed = _PACKED.match(cast(BufferedReader, file).peek(10))
        packing = packed.lastgroup if packed else None
        if member and packing != "zipfile":
            raise ValueError(f"{source}: there is no such file")
        yield _unpacked(file, packing, path, member) if packing else _pieces(file)


def read_bytes(path: str, most: int = MOST_TEXT) -> bytes:
    pieces, size = [], 0
    with chunks(path) as content:
        for piece in content:
            pieces.append(piece)
            size += len(piece)
            check_size(path, size, most)
    return b"".join(pieces)


def check_size(path: str, size: int, most: int = MOST_TEXT) -> None:
    if size > most:
        raise ValueError(f"{path}: this is over the limit of {most // 10**6:,} MB, once unpacked")


def read_text(path: str, most: int = MOST_TEXT) -> str:
    return decoded(path, read_bytes(path, most))


def decoded(path: str, data: bytes) -> str:
    """UTF-8 as text, without a BOM and with every line ending in LF."""
    try:
        text = data.decode("utf-8-sig")
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
        place = data.index(0)
    except UnicodeDecodeError as error:
        place = error.start
    line = data.count(b"\n", 0, place) + 1
    raise ValueError(f"{path}, line {line}: this is not UTF-8 text; save it as UTF-8")


def _pieces(file: IO[bytes]) -> Iterator[bytes]:
    while piece := file.read(CHUNK):
        yield piece


def _unpacked(file: IO[bytes], packing: str, path: str, member: str) -> Iterator[bytes]:
    try:
        library = import_module(packing)  # Only now, since it would slow every command's start.
        if packing == "zipfile":
            archive = library.ZipFile(file)
            unpacked = archive.open(_member(path, archive.namelist(), member))
        else:
            unpacked = library.open(file)
        with unpacked:
            yield from _pieces(unpacked)
    except (ValueError, MemoryError):
        raise
    except Exception as error:  # Each library has errors of its own.
        raise ValueError(f"{path}: {packing} cannot unpack it: {error}") from None


def _member(path: str, names: list[str], wanted: str) -> str:
    if "[Content_Types].xml" in names or "mimetype" in names:
        raise ValueError(f"{path}: this is an office document; save it as CSV or as plain text")
    files = [name for name in names if not name.endswith("/") and not name.startswith("__MACOSX/")]
    if wanted in files:
        return wanted
    if wanted or len(files) != 1:
        listed = ", ".join(files[:20]) or "none"
        raise ValueError(f"{path}: name one of its files, as in {path}#NAME; it has {listed}")
    return files[0]
