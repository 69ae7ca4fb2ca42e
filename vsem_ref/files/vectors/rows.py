"""One row of a vector file, as text or as binary: a word, and its numbers."""

import re
import struct
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

MAX_DIMENSION = 100_000
MAX_ROW = 40 * MAX_DIMENSION  # bytes

LONGEST_PHRASE = 200  # bytes; so far is a binary word searched for further spaces
_PHRASE = re.compile(rb"[^\0-\x1f]{1,%d} " % LONGEST_PHRASE)

Row = tuple[bytes, Sequence[float]]


class BadRow(Exception):
    """What is wrong with the row being read. `read_vectors` adds the file and the row number."""


def text_rows(body: Iterable[bytes], dimension: int) -> Iterator[Row]:
    rest = b""
    for chunk in chain(body, [b"\n"]):
        *lines, rest = (rest + chunk).split(b"\n")
        yield from (text_row(line, dimension) for line in lines if line.strip())
        if len(rest) > MAX_ROW:
            raise BadRow(f"the line is longer than {MAX_ROW:,} bytes")


def text_row(line: bytes, dimension: int) -> Row:
    """The last fields are the vector, as a word may hold spaces. Only ASCII spaces separate."""
    word, *fields = line.strip().rsplit(None, dimension) or [b""]
    if len(fields) == dimension - 1 and line.startswith(b" ") and is_number(word):
        word, fields = b" ", [word, *fields]  # Some tokenisers make a word of the space itself.
    if len(fields) < dimension:
        raise _flaw(fields, f"expected a word and {dimension} numbers, found {len(fields)}")
    if len(parts := word.split()) > 1 and (is_number(parts[-1]) or parts[-1] == b"NA"):
        raise BadRow(f"expected a word and {dimension} numbers, found more")
    try:
        if line.count(b"_") == word.count(b"_"):  # float() would read 1_0 as 10.
            return word, list(map(float, fields))
    except ValueError:
        pass
    wrong = next(field for field in fields if not is_number(field))
    raise _flaw(fields, f"{wrong[:40].decode(errors='replace')!r} is not a number")


def _flaw(fields: list[bytes], cause: str) -> BadRow:
    if fields and re.fullmatch(rb"\d+:[-+.\de]+", fields[0]):
        return BadRow("sparse cells written as index:value are not supported")
    return BadRow(cause)


def is_number(field: bytes) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return b"_" not in field


def binary_rows(body: Iterable[bytes], dimension: int) -> Iterator[Row]:
    """A word, a space, little-endian float32s, and in some files a newline."""
    vector = struct.Struct(f"<{dimension}f")
    rest = b""
    for chunk in chain(body, [b""]):
        data, start = rest + chunk, 0
        last = len(data) - vector.size - (LONGEST_PHRASE + 1 if chunk else 0)
        while 0 <= (space := data.find(b" ", start)) < last:
            word = data[start:space].lstrip(b"\n")
            if not word and data.startswith(b"  ", space) and space + 1 < last:
                word, space = b" ", space + 1
            if not word or b"\n" in word or b"\0" in word:
                raise BadRow(
                    f"no word starts here: the dimension is not {dimension},"
                    " or an earlier word holds a space"
                )
            if more := _PHRASE.match(data, space + 1):
                _refuse_a_phrase(word, data, more, vector)
            yield word, vector.unpack_from(data, space + 1)
            start = space + 1 + vector.size
        if len(rest := data[start:]) > MAX_ROW:
            raise BadRow(f"the word is longer than {MAX_ROW:,} bytes")
    if rest.strip():
        raise BadRow("the file is cut short in the middle of this row")


def _refuse_a_phrase(
    word: bytes, data: bytes, more: re.Match[bytes], vector: struct.Struct
) -> None:
    """gensim writes a word such as `new york`, although a space ends a word in this format.

    A vector's bytes can look like more words by chance. But bytes that are read out of step give
    numbers of wild sizes, so it is a phrase if the sizes are wild here and usual after a space.
    """
    start, end = more.span()
    if data.startswith(b"\n", start + vector.size) or _are_usual(vector.unpack_from(data, start)):
        return
    last = min(end, start + vector.size, len(data) - vector.size)  # Further on is the next row.
    for after in range(start + 1, last + 1):
        if data.startswith(b" ", after - 1) and _are_usual(vector.unpack_from(data, after)):
            phrase = (word + data[start - 1 : after - 1]).decode(errors="replace")
            raise BadRow(
                f"the word {phrase!r} holds a space, which a binary file cannot tell from its"
                " vector; save the vectors as text, or with _ for each space"
            )


def _are_usual(numbers: Sequence[float]) -> bool:
    """Trained vectors keep to a narrow part of float32's range. Letters and spaces do not."""
    return all(x == 0 or 1e-9 < abs(x) < 1e4 for x in numbers)
