"""Lists of words, and of pairs of words."""

import json
import os
import re
from functools import partial
from typing import NamedTuple

from vsem_ref.files.notices import notice
from vsem_ref.files.streams import read_text, split_name
from vsem_ref.files.tables.cells import mostly_numbers
from vsem_ref.files.tables.delimited import SPACE
from vsem_ref.files.tables.headers import Form
from vsem_ref.files.tables.reader import (
    Column,
    Table,
    in_order_of_names,
    listed,
    narrowed,
    read_table,
)

_HEADING = re.compile(r"(?i)(word|term|token|occupation|profession)s?([ _.]?[12ab])?|x|v[12]")
_FORM = Form(expected="an entry on each line", least=1, names=_HEADING, aside=re.compile(r"#\s"))
_FILE_NAME = re.compile(r"(?i)/|\.(json|txt|csv|tsv)(#|$)")


class _Entries(NamedTuple):
    rows: list[list[str]]
    header: list[str] | None


def read_words(source: str) -> list[str]:
    """The words of `nurse,poet`, a table, a JSON list or `FILE.json#NAME`. Pairs give both."""
    return [word for entry in _entries(source, size=1) for word in entry]


def read_pairs(source: str) -> list[list[str]]:
    """The same for `she:he,her:his`. In a file, a pair may also have a space between its words."""
    pairs = [entry[0].split() if len(entry) == 1 else entry for entry in _entries(source, size=2)]
    for pair in pairs:
        if len(pair) != 2:
            raise ValueError(f"{source}: expected pairs such as she:he, not {' '.join(pair)!r}")
    return pairs


def _entries(source: str, size: int) -> list[list[str]]:
    path, key = split_name(source)
    if not os.path.exists(path) and not _FILE_NAME.search(source):
        return list(filter(None, map(_split, source.split(","))))
    text = read_text(path)
    if re.match(r'\s*(\{|\[\s*["\[\]])', text) or path.lower().endswith(".json"):
        return _json_entries(path, text, key)
    if key:
        raise ValueError(f"{source}: only a JSON file has lists with names")
    rows, header = read_table(path, text, _FORM, partial(_table_entries, size))
    if header:
        notice(f"{path}: the header {' '.join(header).strip()!r} is not part of the list")
    elif path.lower().endswith((".csv", ".tsv")):  # Nothing tells `female,male` from a header.
        notice(
            f"{path}: {' '.join(rows[0])!r} is part of the list;"
            " if it is a header, start its line with # and a space"
        )
    entries = ([word for cell in row for word in _split(cell)] for row in rows)
    return list(filter(None, entries))


def _split(cell: str) -> list[str]:
    return [word.strip() for word in re.split("[:,;\t]", cell) if word.strip()]


def _table_entries(size: int, table: Table) -> _Entries:
    """Row numbers and counts beside the words are passed over."""
    if table.header:
        return _Entries(_rows(_named_columns(size, table)), table.header.cells)
    same_width = len({row.width for row in table.rows}) == 1
    columns = table.columns if same_width else []
    words = [column for column in columns if not mostly_numbers(column.cells)]
    # A spreadsheet fills a title's row with separators. Any other short line is an entry.
    entries_on_top = any(len(title.cells) == 1 for title in table.titles)
    if 0 < len(words) < len(columns) and not entries_on_top:
        return _Entries(_rows(words), None)
    if table.separator == SPACE or entries_on_top:
        raise table.error(table.rows[0], "this is a plain list, with an entry on each line")
    return _Entries([row.cells for row in table.rows], None)


def _named_columns(size: int, table: Table) -> list[Column]:
    words = narrowed(table.columns, lambda column: not mostly_numbers(column.cells))
    words = narrowed(words, lambda column: not column.is_index)
    named = [column for column in words if column.is_named(_HEADING)]
    if size <= len(named) <= 2:
        return in_order_of_names(named)
    if len(words) > size:
        advice = "head it word" if size == 1 else "head them word1 and word2"
        raise ValueError(f"{table.path}: the list could be in {listed(words)}; {advice}")
    return words


def _rows(columns: list[Column]) -> list[list[str]]:
    return [list(row) for row in zip(*(column.cells for column in columns))]


def _json_entries(path: str, text: str, key: str) -> list[list[str]]:
    try:
        found = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path}: this is not JSON: {error}") from None
    if isinstance(found, dict):
        if key not in found:
            raise ValueError(f"{path}: name a list, as in {path}#NAME; it has {', '.join(found)}")
        found = found[key]
    if not isinstance(found, list):
        raise ValueError(f"{path}: expected a list")
    entries = [entry if isinstance(entry, list) else [entry] for entry in found]
    if not all(entry and isinstance(entry[0], str) for entry in entries):
        raise ValueError(f"{path}: each entry must be a word, or a list that starts with one")
    return [[word.strip() for word in entry if isinstance(word, str)] for entry in entries]
