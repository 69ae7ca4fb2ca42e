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
from vsem_ref.files.tables.reader import Table, listed, narrowed, read_table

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
    same_width = len({row.width for row in table.rows}) == 1
    columns = table.columns if table.header or same_width else []
    words = [column for column in columns if not mostly_numbers(column.cells)] or columns
    if not table.header and len(words) == len(columns):
        if table.separator == SPACE or table.titles:
            raise table.error(table.rows[0], "this is a plain list, with an entry on each line")
        return _Entries([row.cells for row in table.rows], None)
    if not table.header and any(SPACE not in title.cells[0] for title in table.titles):
        raise table.error(table.titles[0], "this is an entry, and no title")
    if table.header:
        words = narrowed(words, lambda column: not column.is_index)
        words = narrowed(words, lambda column: column.is_named(_HEADING), least=size)
        if len(words) > 2 or (len(words) > size and not all(c.is_named(_HEADING) for c in words)):
            advice = "head it word" if size == 1 else "head them word1 and word2"
            raise ValueError(f"{table.path}: the list could be in {listed(words)}; {advice}")
    rows = [list(row) for row in zip(*(column.cells for column in words))]
    return _Entries(rows, table.header.cells if table.header else None)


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
