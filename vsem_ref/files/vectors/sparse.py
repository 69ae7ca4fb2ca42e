"""Sparse vectors as tab-separated text: a line for each word, context and weight."""

import os
import re
from collections import defaultdict

from vsem_ref.files.earlier import SPARSE_HEADER, start_of
from vsem_ref.files.output import writing
from vsem_ref.files.streams import read_text
from vsem_ref.files.tables import cells
from vsem_ref.formulas.counts import Table

MOST_BYTES = 4 * 10**9  # The PPMI of a corpus can be several times the corpus's size.
_FORMULA = re.compile(r"'*[-=+@]")  # A spreadsheet would run it, unless an apostrophe goes first.
_ESCAPES = str.maketrans({"\t": r"\t", "\n": r"\n", "\r": r"\r"})


def write_sparse(path: str, table: Table) -> None:
    with writing(path) as file:
        file.write(SPARSE_HEADER + b"\n")
        for word, row in table.items():
            first = _cell(word)
            lines = (f"{first}\t{_cell(context)}\t{x!r}\n" for context, x in row.items() if x)
            file.write("".join(lines).encode(errors="backslashreplace"))


def is_sparse(path: str) -> bool:
    """Only a file can be told, since looking at a pipe would use it up."""
    return os.path.isfile(path) and SPARSE_HEADER in start_of(path)[:100]


def read_sparse(path: str) -> Table:
    table: defaultdict[str, dict[str, float]] = defaultdict(dict)
    header = SPARSE_HEADER.decode()
    for number, line in enumerate(read_text(path, MOST_BYTES).split("\n"), 1):
        if line.strip() and line.strip() != header:
            word, *rest = line.rstrip().split("\t")
            if len(rest) != 2 or "," in rest[1] or (weight := cells.value(rest[1])) is None:
                raise ValueError(f"{path}, line {number}: expected a word, a context and a weight")
            table[_name(word)][_name(rest[0])] = weight
    return dict(table)


def _cell(name: str) -> str:
    """A name as text that a spreadsheet or pandas will neither run nor split."""
    if name.isalnum():  # as nearly all are
        return name
    cell = name.translate(_ESCAPES)
    if _FORMULA.match(cell.lstrip()):
        cell = "'" + cell
    return '"' + cell.replace('"', '""') + '"' if '"' in cell else cell


def _name(cell: str) -> str:
    if cell.startswith('"') and cell.endswith('"') and '""' in cell[1:-1]:
        cell = cell[1:-1].replace('""', '"')
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell[1:].lstrip()) else cell
