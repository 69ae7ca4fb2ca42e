"""What the data commands share: options, looking words up, and printing a table or JSON."""

import argparse
import difflib
import json
import unicodedata
import warnings
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from vsem_ref.cli.progress import say as say
from vsem_ref.files.output import printable
from vsem_ref.files.text import read_words
from vsem_ref.files.vectors import Vectors, read_vectors

CORPUS = "a folder of text files, a file with a document on each line, or - for standard input"


def count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 0 < int(text) <= 10**9):
        raise argparse.ArgumentTypeError(f"must be a whole number from 1 to 10^9, not {text!r}")
    return int(text)


def add_format(parser: argparse.ArgumentParser, top: bool = False) -> None:
    if top:
        parser.add_argument("-k", type=count, default=10, help="how many to list (10)")
    parser.add_argument("--format", choices=["text", "json"], default="text")


def add_vectors(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("vectors", help="a word2vec, GloVe or fastText file")
    add_vector_options(parser)


def add_vector_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--limit", type=count, metavar="N", help="read only the first N words")
    parser.add_argument("--encoding", default="utf-8", help="of the words in the file (utf-8)")


def load_vectors(args: argparse.Namespace) -> Vectors:
    with warnings.catch_warnings(record=True, action="always") as caught:
        try:
            vectors = read_vectors(args.vectors, args.limit, args.encoding)
        except LookupError:
            raise ValueError(f"there is no encoding {args.encoding!r}") from None
    for warning in caught or ():
        say(str(warning.message))
    return vectors


def spelling(word: str, known: Collection[str]) -> str | None:
    """The word as it is known: as typed, or else in another letter case."""
    forms = (
        form
        for w in (word, unicodedata.normalize("NFC", word))
        for form in (w, w.lower(), w.title())
    )
    return next((form for form in forms if form in known), None)


def look_up(word: str, known: Collection[str]) -> str:
    if (found := spelling(word, known)) is None:
        alike = [other for other in known if abs(len(other) - len(word)) < 3]
        close = difflib.get_close_matches(word.lower()[:100], alike)
        raise ValueError(
            f"{word!r} is unknown" + f"; did you mean {' or '.join(close)}?" * bool(close)
        )
    return found


def known_entries(source: str, known: Collection[str], size: int = 1) -> list[list[str]]:
    """The entries of a word list, single words or pairs, whose words are all known."""
    entries = read_words(source)
    if size == 1:
        entries = [[word] for entry in entries for word in entry]
    if odd := [entry for entry in entries if len(entry) != size]:
        raise ValueError(f"{source}: expected pairs such as she:he, not {' '.join(odd[0])!r}")
    spelled = ([spelling(word, known) or "" for word in entry] for entry in entries)
    found = [entry for entry in spelled if all(entry)]
    if not found:
        for word in entries[0] if entries else ():
            look_up(word, known)
        raise ValueError(f"{source}: the list is empty")
    if len(found) < len(entries):
        say(
            f"{source}: {len(entries) - len(found)} of {len(entries)} entries have no vector,"
            " and are left out"
        )
    return found


def known_words(source: str, known: Collection[str]) -> list[str]:
    return [word for (word,) in known_entries(source, known)]


def show(args: argparse.Namespace, result: Sequence[Mapping[str, Any]] | Mapping[str, Any]) -> int:
    """Print rows as a table, or named figures one to a line with their tables after them."""
    if args.format == "json":
        print(json.dumps(result))
        return 0
    named = result if isinstance(result, Mapping) else {"": result}
    tables = [
        [list(rows[0]), *(list(row.values()) for row in rows)]
        for rows in named.values()
        if isinstance(rows, list) and rows and isinstance(rows[0], dict)
    ]
    figures = [
        [key, value]
        for key, value in named.items()
        if not isinstance(value, list) or (value and isinstance(value[0], str))
    ]
    print("\n\n".join(map(table, filter(None, [figures, *tables]))))
    return 0


def table(rows: Sequence[Sequence[Any]]) -> str:
    """Columns of numbers are set to the right."""
    columns = []
    for values in zip(*rows):
        cells = list(map(_cell, values))
        right = all(isinstance(value, int | float) for value in values[1:])
        widest = max(map(_width, cells))
        gaps = [" " * (widest - _width(cell)) for cell in cells]
        columns.append([gap + cell if right else cell + gap for gap, cell in zip(gaps, cells)])
    return "\n".join("  ".join(row).rstrip() for row in zip(*columns))


def _cell(value: Any) -> str:
    if isinstance(value, list | dict):
        return ", ".join(map(_cell, value))
    return (
        f"{value:.6f}"
        if isinstance(value, float)
        else f"{value:,}"
        if isinstance(value, int)
        else printable(value)
    )


def _width(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(c) in "WF" for c in text)
    return len(text) + wide - sum(unicodedata.category(c) == "Mn" for c in text)


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Turn a failed import into advice."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ValueError(
            f"this needs {error.name}: install vsem-ref with its extra,"
            f" as in pip install '.[{extra}]'"
        ) from None
