"""Sparse vectors as tab-separated text: a line for each word, context and weight."""

from collections import defaultdict

from vsem_ref.files.output import writing
from vsem_ref.files.streams import chunks
from vsem_ref.files.tables import number
from vsem_ref.files.text import read_text
from vsem_ref.formulas.counts import Table

HEADER = "word\tcontext\tweight"


def write_sparse(path: str, table: Table) -> None:
    with writing(path) as file:
        file.write(f"{HEADER}\n".encode())
        for word, row in table.items():
            lines = (f"{word}\t{' '.join(c.split())}\t{x!r}\n" for c, x in row.items() if x)
            file.write("".join(lines).encode(errors="backslashreplace"))


def is_sparse(path: str) -> bool:
    with chunks(path) as content:
        return HEADER.encode() in next(content, b"")[:100]


def read_sparse(path: str) -> Table:
    table: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for line_number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip() and line != HEADER:
            word, *rest = line.split("\t")
            if len(rest) != 2 or (weight := number(rest[1])) is None:
                raise ValueError(
                    f"{path}, line {line_number}: expected a word, a context and a weight"
                )
            table[word][rest[0]] = weight
    return dict(table)
