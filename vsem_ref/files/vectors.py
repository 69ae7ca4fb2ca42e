"""Vector files: word2vec text and binary, GloVe and fastText .vec, gzipped or not."""

import codecs
import math
import os
import struct
import warnings
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice

from vsem_ref.files.output import writing
from vsem_ref.files.streams import FileName, chunks
from vsem_ref.formulas import checks

MAX_DIMENSION = 100_000
MAX_WORDS = 10**9
MAX_ROW = 40 * MAX_DIMENSION  # bytes
FASTTEXT_MODEL = b"\xba\x16\x4f\x2f"

Row = tuple[bytes, Sequence[float]]


class Vectors(Mapping[str, list[float]]):
    """Words and their vectors, in file order, with all the numbers in one flat array."""

    def __init__(self, starts: dict[str, int], numbers: "array[float]", dimension: int) -> None:
        self._starts, self._numbers, self.dimension = starts, numbers, dimension

    def __getitem__(self, word: str) -> list[float]:
        start = self._starts[word]
        return self._numbers[start : start + self.dimension].tolist()

    def __contains__(self, word: object) -> bool:
        return word in self._starts

    def __iter__(self) -> Iterator[str]:
        return iter(self._starts)

    def __len__(self) -> int:
        return len(self._starts)

    def __repr__(self) -> str:
        return f"<{len(self)} vectors of {self.dimension} dimensions>"


class _BadRow(Exception):
    """What is wrong with the row being read. `read_vectors` adds the file and the row number."""


def read_vectors(
    path: FileName, limit: int | None = None, encoding: str = "utf-8", errors: str = "strict"
) -> Vectors:
    """The vectors in a file, or in its first `limit` rows. The content tells the format.

    Text is held as float64 and binary as float32, so no digit is lost. A repeated word keeps its
    first vector, with a warning. Any other flaw is a ValueError that names the file and the row.
    `encoding` and `errors` say how to decode the words, as in `bytes.decode`.
    """
    if limit is not None:
        checks.integer("limit", limit, least=1)
    starts: dict[str, int] = {}
    repeated = []
    with chunks(path) as content:
        declared, dimension, binary, body = _layout(path, content)
        numbers: array[float] = array("f" if binary else "d")
        pack = struct.Struct(f"{dimension}{numbers.typecode}").pack
        rows = (_binary_rows if binary else _text_rows)(body, dimension)
        done = 0
        try:
            for key, vector in islice(rows, limit):
                word = key.decode(encoding, errors)
                if done == declared:
                    raise _BadRow(f"the header promises only {declared} rows")
                if not math.isfinite(sum(vector)) and not all(map(math.isfinite, vector)):
                    raise _BadRow(f"the vector of {word!r} holds NaN or infinity")
                if word in starts:
                    repeated.append(f"{word!r} in row {done + 1}")
                else:
                    starts[word] = len(numbers)
                    numbers.frombytes(pack(*vector))
                done += 1
            if declared is not None and done < declared and done != limit:
                raise _BadRow(f"the file is cut short: the header promises {declared} rows")
        except UnicodeDecodeError as error:
            cause = f"the word {error.object[:40]!r} is not valid {encoding.upper()}"
            raise ValueError(f"{path}, row {done + 1}: {cause}; name its encoding") from None
        except _BadRow as error:
            raise ValueError(f"{path}, row {done + 1}: {error}") from None
    if repeated:
        cause = f"{len(repeated)} repeated word(s), such as {repeated[0]}"
        warnings.warn(f"{path}: {cause}; the first vector of each is kept", stacklevel=2)
    return Vectors(starts, numbers, dimension)


def _layout(
    path: FileName, content: Iterator[bytes]
) -> tuple[int | None, int, bool, Iterator[bytes]]:
    """The rows that the header promises, the dimension, whether it is binary, and the body."""
    start = next(content, b"").removeprefix(codecs.BOM_UTF8).lstrip()
    first, _, rest = start.partition(b"\n")
    fields = first.split()
    if start.startswith(FASTTEXT_MODEL) or b"\0\0" in first[:8]:  # Older ones have no signature.
        raise ValueError(
            f"{path}: a binary model is not supported; for fastText, use the .vec file"
        )
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise ValueError(f"{path}: the file is UTF-16; save it as UTF-8")
    if b"\r" in first.rstrip():
        raise ValueError(f"{path}, row 1: lines must end in LF or CRLF, not in CR alone")
    if len(fields) != 2 or not all(field.lstrip(b"-").isdigit() for field in fields):
        if not 2 <= len(fields) <= MAX_DIMENSION + 1:
            cause = f"expected a word and 1 to {MAX_DIMENSION:,} numbers, with spaces between them"
            raise ValueError(f"{path}, row 1: {cause}" if fields else f"{path}: the file is empty")
        return None, len(fields) - 1, False, chain([start], content)
    words, dimension = map(float, fields)
    if not (0 <= words <= MAX_WORDS and 1 <= dimension <= MAX_DIMENSION):
        raise ValueError(
            f"{path}: the header promises {words:.12g} words of {dimension:.12g} dimensions;"
            f" there may be up to {MAX_WORDS:,} words, of 1 to {MAX_DIMENSION:,} dimensions"
        )
    return (
        int(words),
        int(dimension),
        _is_binary(path, rest, int(dimension)),
        chain([rest], content),
    )


def _is_binary(path: FileName, body: bytes, dimension: int) -> bool:
    """Whether the first row is not a row of text, nor a flawed one in a file that is all text."""
    try:
        _text_row(body.lstrip().partition(b"\n")[0], dimension)
        return False
    except _BadRow:
        sample = "".join(body[:4096].decode(errors="surrogateescape")[:-3].split())
        return not sample.isprintable() or _named_binary(path)


def _named_binary(path: FileName) -> bool:
    return os.fspath(path).lower().removesuffix(".gz").endswith(".bin")


def _text_rows(body: Iterable[bytes], dimension: int) -> Iterator[Row]:
    rest = b""
    for chunk in chain(body, [b"\n"]):
        *lines, rest = (rest + chunk).split(b"\n")
        yield from (_text_row(line, dimension) for line in lines if line.strip())
        if len(rest) > MAX_ROW:
            raise _BadRow(f"the line is longer than {MAX_ROW:,} bytes")


def _text_row(line: bytes, dimension: int) -> Row:
    """The last fields are the vector, as a word may hold spaces. Only ASCII spaces separate."""
    word, *fields = line.strip().rsplit(None, dimension) or [b""]
    if len(fields) < dimension:
        raise _BadRow(f"expected a word and {dimension} numbers, found {len(fields)}")
    if len(parts := word.split()) > 1 and (_is_number(parts[-1]) or parts[-1] == b"NA"):
        raise _BadRow(f"expected a word and {dimension} numbers, found more")
    try:
        if line.count(b"_") == word.count(b"_"):  # float() would read 1_0 as 10.
            return word, list(map(float, fields))
    except ValueError:
        pass
    wrong = next(field for field in fields if not _is_number(field))
    raise _BadRow(f"{wrong[:40].decode(errors='replace')!r} is not a number")


def _is_number(field: bytes) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return b"_" not in field


def _binary_rows(body: Iterable[bytes], dimension: int) -> Iterator[Row]:
    """A word, a space, little-endian float32s, and in some files a newline."""
    vector = struct.Struct(f"<{dimension}f")
    rest = b""
    for chunk in body:
        data, start = rest + chunk, 0
        while 0 <= (space := data.find(b" ", start)) < len(data) - vector.size:
            word = data[start:space].lstrip(b"\n")
            if not word or b"\n" in word or b"\0" in word:
                raise _BadRow(f"no word starts here; is the dimension really {dimension}?")
            yield word, vector.unpack_from(data, space + 1)
            start = space + 1 + vector.size
        if len(rest := data[start:]) > MAX_ROW:
            raise _BadRow(f"the word is longer than {MAX_ROW:,} bytes")
    if rest.strip():
        raise _BadRow("the file is cut short in the middle of this row")


def write_vectors(
    path: FileName, vectors: Mapping[str, Sequence[float]], binary: bool | None = None
) -> None:
    """Save in word2vec format: binary if the name ends in .bin, and gzipped after a further .gz.

    Text keeps every digit; binary rounds to float32. The file appears whole or not at all.
    """
    binary = _named_binary(path) if binary is None else binary
    if not vectors:
        raise ValueError(f"{path}: there are no vectors to write")
    first = checks.vector("the first vector", next(iter(vectors.values())))
    dimension = checks.integer("the dimension", len(first), 1, MAX_DIMENSION)
    pack = struct.Struct(f"<{dimension}f").pack
    with writing(path) as file:
        file.write(b"%d %d\n" % (len(vectors), dimension))
        for row, (word, vector) in enumerate(vectors.items(), 1):
            try:
                key = word.encode() if isinstance(word, str) else b""
                if key.split() != [key] or b"\0" in key:
                    raise ValueError("a word must be text, not empty and without spaces")
                values = map(float, checks.vector("the vector", vector, dimension))
                numbers = pack(*values) if binary else " ".join(map(repr, values)).encode()
            except (ValueError, OverflowError) as error:
                raise ValueError(f"{path}, row {row}: cannot write {word!r}: {error}") from None
            file.write(b"%s %s\n" % (key, numbers))
