"""Telling a vector file's format from how it starts."""

import codecs
import os
import re
from typing import NamedTuple

from vsem_ref.files.earlier import SPARSE_HEADER
from vsem_ref.files.streams import FileName
from vsem_ref.files.tables.cells import counts_from
from vsem_ref.files.vectors.rows import MAX_DIMENSION, BadRow, is_number, text_row

MAX_WORDS = 10**9
FIRST_ROWS = 10  # So many rows of a file without a header show what its words look like.

_OTHER_FORMATS = {
    # Older models of fastText's have no signature, and start with small integers.
    rb"\xba\x16\x4f\x2f|[^\n]{0,6}\0\0": (
        "a binary model is not supported; for fastText, use the .vec file"
    ),
    rb"\x80[\x02-\x05]": "a pickle is not supported; in gensim, use save_word2vec_format",
    rb"\x93NUMPY": "NumPy's arrays are not supported, as they have no words",
    rb"\xff\xfe|\xfe\xff": "the file is UTF-16; save it as UTF-8",
    rb"[^\r\n]*\r[^\r\n]": "lines must end in LF or CRLF, not in CR alone",
    SPARSE_HEADER: "these vectors are sparse, and only `vsem neighbours` reads those, from a file",
}


class Layout(NamedTuple):
    dimension: int
    body: bytes  # the start of the rows
    declared: int | None = None  # how many rows the header promises
    binary: bool = False
    quoted: bool = False  # whether each word is in quotes, as R writes them


def find_layout(path: FileName, start: bytes) -> Layout:
    start = re.sub(rb"\A\s*\n", b"", start.removeprefix(codecs.BOM_UTF8))
    if not start.strip():
        raise ValueError(f"{path}: the file is empty")
    for pattern, cause in _OTHER_FORMATS.items():
        if re.match(pattern, start):
            raise ValueError(f"{path}: {cause}")
    first, _, rest = start.partition(b"\n")
    if not (header := re.fullmatch(rb" *(-?\d+)\s+(-?\d+)\s*", first)):
        return _without_header(path, start)
    words, dimension = map(float, header.groups())
    if not (0 <= words <= MAX_WORDS and 1 <= dimension <= MAX_DIMENSION):
        raise ValueError(
            f"{path}: the header promises {words:.12g} words of {dimension:.12g} dimensions;"
            f" there may be up to {MAX_WORDS:,} words, of 1 to {MAX_DIMENSION:,} dimensions"
        )
    return Layout(int(dimension), rest, int(words), _is_binary(path, rest, int(dimension)))


def is_named_binary(path: FileName) -> bool:
    return os.fspath(path).lower().removesuffix(".gz").endswith(".bin")


def _without_header(path: FileName, start: bytes) -> Layout:
    rows = [line.split() for line in start.split(b"\n", FIRST_ROWS)[:FIRST_ROWS] if line.strip()]
    if len(rows) > 1 and _names_the_columns(rows[0], _plainest(rows[1:])):
        start, rows = start.partition(b"\n")[2], rows[1:]
    dimension = len(_plainest(rows)) - 1
    if not 1 <= dimension <= MAX_DIMENSION:
        raise ValueError(
            f"{path}, row 1: expected a word and 1 to {MAX_DIMENSION:,} numbers,"
            " with spaces or tabs between them"
        )
    if 2 * sum(_is_fraction(row[0]) for row in rows) > len(rows):
        raise ValueError(f"{path}: the rows hold only numbers; put each one's word before it")
    quoted = all(row[0].startswith(b'"') and len(row[0]) > 1 for row in rows)
    return Layout(dimension, start, quoted=quoted)


def _plainest(rows: list[list[bytes]]) -> list[bytes]:
    """The row to count dimensions by. Others may be flawed, or have a word that holds spaces."""
    plain = list(filter(_is_a_word_and_numbers, rows)) or rows
    widths = list(map(len, plain))
    return max(plain, key=lambda row: widths.count(len(row)))


def _is_a_word_and_numbers(row: list[bytes]) -> bool:
    word, *numbers = row
    return bool(numbers) and all(map(is_number, numbers)) and not _is_fraction(word)


def _names_the_columns(first: list[bytes], second: list[bytes]) -> bool:
    """Whether it is a header from pandas or R: names, or 0, 1, 2…, perhaps after a corner."""
    dimension = len(second) - 1
    if len(first) not in (dimension, dimension + 1):
        return False
    names = [name.decode(errors="replace").strip('"') for name in first[len(first) - dimension :]]
    if not any(is_number(name.encode()) or re.match(r"[-+.\d]", name) for name in names):
        return bool(names) and "NA" not in names
    if not (counts_from(0, names) or counts_from(1, names)):
        return False
    # After a word, 0 1 2 may be a vector, but hardly among vectors of fractions.
    return len(first) == dimension or (dimension > 2 and all(map(_is_fraction, second[1:])))


def _is_fraction(field: bytes) -> bool:
    """Whole numbers may be words, such as years or the nodes of a graph."""
    return b"." in field and is_number(field)


def _is_binary(path: FileName, body: bytes, dimension: int) -> bool:
    """Whether the first row is not a row of text, nor a flawed one in a file that is all text."""
    try:
        text_row(body.lstrip(b"\r\n").partition(b"\n")[0], dimension)
        return False
    except BadRow:
        sample = "".join(body[:4096].decode(errors="surrogateescape")[:-3].split())
        return not sample.isprintable() or is_named_binary(path)
