"""What commands of all kinds share: whole numbers as options, printing, and optional extras."""

import argparse
import json
import sys
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from vsem_ref.files.output import is_standard_output, printable


def count_up_to(most: int) -> Callable[[str], int]:
    def count(text: str) -> int:
        if not (text.isascii() and text.isdigit() and 0 < float(text) <= most):
            allowed = f"a whole number from 1 to {most:,}"
            raise argparse.ArgumentTypeError(f"must be {allowed}, not {text[:40]!r}")
        return int(text)

    return count


count = count_up_to(10**9)


def add_format(parser: argparse.ArgumentParser, top: bool = False) -> None:
    if top:
        parser.add_argument("-k", type=count, default=10, help="how many to list (10)")
    parser.add_argument("--format", choices=["text", "json"], default="text")


def show(args: argparse.Namespace, result: object) -> int:
    """Print rows as a table, or named figures one to a line with their tables after them.

    If the command's data has gone to standard output, this goes to standard error.
    """
    plain = _plain(result)
    data_is_there = is_standard_output(getattr(args, "output", None) or "")
    text = json.dumps(plain) if args.format == "json" else _text(plain)
    print(text, file=sys.stderr if data_is_there else sys.stdout)
    return 0


def table(rows: Sequence[Sequence[object]]) -> str:
    """Columns of numbers are set to the right."""
    columns = list(zip(*rows))
    aligned = []
    for number, values in enumerate(columns, 1):
        cells = list(map(_cell, values))
        right = all(type(value) in (int, float) for value in values[1:])
        if right or number < len(columns):
            widest = max(map(_width, cells))
            gaps = [" " * (widest - _width(cell)) for cell in cells]
            cells = [gap + cell if right else cell + gap for gap, cell in zip(gaps, cells)]
        aligned.append(cells)
    return "\n".join("  ".join(row).rstrip() for row in zip(*aligned))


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


def _plain(value: object) -> object:
    """A record as a dictionary, without the fields that are None."""
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return {name: _plain(x) for name, x in zip(value._fields, value) if x is not None}
    return list(map(_plain, value)) if isinstance(value, list) else value


def _text(result: object) -> str:
    figures: list[Sequence[object]] = []
    tables: list[Sequence[Sequence[object]]] = []
    for name, value in result.items() if isinstance(result, Mapping) else [("", result)]:
        if isinstance(value, list) and value and isinstance(value[0], dict):
            tables.append([list(value[0]), *(list(row.values()) for row in value)])
        elif value != []:
            figures.append([name, value])
    return "\n\n".join(table(rows) for rows in [figures, *tables] if rows)


def _cell(value: object) -> str:
    if isinstance(value, list | dict):
        return ", ".join(map(_cell, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:z.6f}"  # What rounds to 0 has no sign.
    return f"{value:,}" if isinstance(value, int) else printable(str(value))


def _width(text: str) -> int:
    """In a terminal, where an ideograph takes two places and a combining mark none."""
    if text.isascii():
        return len(text)
    wide = sum(unicodedata.east_asian_width(c) in "WF" for c in text)
    return len(text) + wide - sum(unicodedata.category(c) == "Mn" for c in text)
