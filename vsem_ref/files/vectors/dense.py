"""Vector files: word2vec text and binary, GloVe and fastText .vec."""

import math
import struct
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice

from vsem_ref.files.notices import notice
from vsem_ref.files.output import writing
from vsem_ref.files.streams import FileName, chunks
from vsem_ref.files.tables import totals
from vsem_ref.files.vectors.layout import Layout, find_layout, is_named_binary
from vsem_ref.files.vectors.rows import MAX_DIMENSION, BadRow, Row, binary_rows, text_row, text_rows
from vsem_ref.formulas import checks

SHORTEST_CUT = 40  # bytes. word2vec.c cuts its words at about 50 or 100, by its version.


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


def read_vectors(
    path: FileName, limit: int | None = None, encoding: str = "utf-8", errors: str = "strict"
) -> Vectors:
    """The vectors in a file, or in its first `limit` rows. The content tells the format.

    Text is held as float64 and binary as float32, so no digit is lost. A repeated word keeps its
    first vector, and a word that was cut inside a character ends in U+FFFD; both get a warning.
    So does a spreadsheet's last row of totals, which is left out.
    Any other flaw is a ValueError that names the file and the row.
    `encoding` and `errors` say how to decode the words, as in `bytes.decode`.
    """
    if limit is not None:
        checks.integer("limit", limit, least=1)
    starts: dict[str, int] = {}
    repeated, cut, row = [], [], 1
    with chunks(path) as content:
        layout = find_layout(path, next(content, b""))
        numbers: array[float] = array("f" if layout.binary else "d")
        pack = struct.Struct(f"{layout.dimension}{numbers.typecode}").pack
        try:
            for key, vector in islice(_rows(layout, content), limit):
                try:
                    word = key.decode(encoding, errors)
                except UnicodeDecodeError as error:
                    word = _cut_word(key, error)
                    cut.append(f"{word!r} in row {row}")
                if not math.isfinite(sum(vector)) and not all(map(math.isfinite, vector)):
                    raise BadRow(f"the vector of {word!r} holds NaN or infinity")
                if word in starts:
                    repeated.append(f"{word!r} in row {row}")
                else:
                    starts[word] = len(numbers)
                    numbers.frombytes(pack(*vector))
                row += 1
        except BadRow as error:
            raise ValueError(f"{path}, row {row}: {error}") from None
    if cut:
        notice(f"{path}: {len(cut)} word(s) are cut inside a character, such as {cut[0]}")
    if repeated:
        cause = f"{len(repeated)} repeated word(s), such as {repeated[0]}"
        notice(f"{path}: {cause}; the first vector of each is kept")
    if layout.declared is None and _ends_in_a_total(starts, numbers, layout.dimension):
        total, start = starts.popitem()
        del numbers[start:]
        notice(f"{path}: the last row, {total!r}, sums the others, and is left out")
    return Vectors(starts, numbers, layout.dimension)


def _ends_in_a_total(words: dict[str, int], numbers: "array[float]", dimension: int) -> bool:
    if not totals.may_be_total(next(reversed(words), ""), len(words) - 1):
        return False
    last = len(numbers) - dimension
    sums = [sum(numbers[column:last:dimension]) for column in range(dimension)]
    return totals.adds_up(numbers[last:], sums)


def _rows(layout: Layout, content: Iterator[bytes]) -> Iterator[Row]:
    """As many as the header promises."""
    read, done = binary_rows if layout.binary else text_rows, 0
    for key, vector in read(chain([layout.body], content), layout.dimension):
        # GloVe counts its words for the header, and then adds a row for the unknown word.
        if layout.declared is not None and done >= layout.declared and key != b"<unk>":
            raise BadRow(f"the header promises only {layout.declared} rows")
        if layout.quoted:
            key = key.removeprefix(b'"').removesuffix(b'"').replace(b'\\"', b'"')
        yield key, vector
        done += 1
    if layout.declared is not None and done < layout.declared:
        raise BadRow(f"the file is cut short: the header promises {layout.declared} rows")


def _cut_word(key: bytes, error: UnicodeDecodeError) -> str:
    """A word of UTF-8 that stops inside its last character. Any other is in another encoding.

    `café` in Latin-1 also stops so. Hence a short word is refused if it is a likely one there.
    """
    whole, latin = key[: error.start], key.decode("latin-1")
    stops_short = error.encoding == "utf-8" and error.reason == "unexpected end of data"
    short_and_plain = len(key) < SHORTEST_CUT and whole.isascii()
    likely_latin = short_and_plain and (latin[-1].islower() or latin.isupper())
    if stops_short and not likely_latin:
        return key.decode(errors="replace")
    raise BadRow(f"the word {key[:40]!r} is not valid {error.encoding.upper()}; name its encoding")


def write_vectors(
    path: FileName, vectors: Mapping[str, Sequence[float]], binary: bool | None = None
) -> None:
    """Save in word2vec format: binary if the name ends in .bin, and gzipped after a further .gz.

    Text keeps every digit; binary rounds to float32. The file appears whole or not at all.
    """
    if not vectors:
        raise ValueError(f"{path}: there are no vectors to write")
    first = checks.vector("the first vector", next(iter(vectors.values())))
    write_rows(path, vectors.items(), len(vectors), len(first), binary)


def write_rows(
    path: FileName,
    rows: Iterable[tuple[str, Sequence[float]]],
    count: int,
    dimension: int,
    binary: bool | None = None,
) -> None:
    """The same for words and vectors that are made one at a time."""
    binary = is_named_binary(path) if binary is None else binary
    checks.integer("the dimension", dimension, 1, MAX_DIMENSION)
    pack = struct.Struct(f"<{dimension}f").pack
    with writing(path) as file:
        file.write(b"%d %d\n" % (count, dimension))
        for row, (word, vector) in enumerate(rows, 1):
            try:
                key = _key(word, binary)
                values = map(float, checks.vector("the vector", vector, dimension))
                numbers = pack(*values) if binary else " ".join(map(repr, values)).encode()
            except (ValueError, OverflowError) as error:
                raise ValueError(f"{path}, row {row}: cannot write {word!r}: {error}") from None
            file.write(b"%s %s\n" % (key, numbers))


def _key(word: str, binary: bool) -> bytes:
    """The word's bytes, if they will be read back as the same word."""
    if not isinstance(word, str) or not word or "\n" in word or "\0" in word:
        raise ValueError("a word must be text, not empty and on one line")
    key = word.encode()
    if key.split() == [key]:
        return key
    if binary:
        raise ValueError("a word in a binary file cannot hold spaces; write text instead")
    with suppress(BadRow):
        if text_row(key + b" 0", dimension=1)[0] == key:
            return key
    raise ValueError("a word with spaces cannot start or end with one, nor end with a number")
