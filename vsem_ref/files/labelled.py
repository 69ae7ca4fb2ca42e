"""Texts with their labels, to train a classifier on."""

import re
import unicodedata
from collections import Counter
from functools import partial
from typing import NamedTuple

from vsem_ref.files.streams import read_text
from vsem_ref.files.tables import cells
from vsem_ref.files.tables.delimited import SPACE
from vsem_ref.files.tables.headers import SAMPLE, Form
from vsem_ref.files.tables.reader import Column, Table, narrowed, read_table

_LABEL = re.compile(r"(?i)labels?")
_LIKE_LABEL = re.compile(r"(?i)(.*[ _.])?(label|class|category|sentiment|polarity|target)")
_RATING = re.compile(r"(?i)(.*[ _.])?(rating|score|stars)")  # It may be meant, however it varies.
_SPLIT = re.compile(r"(?i)split|fold|partition|subset|set")  # It varies just as labels do.
_TEXT = re.compile(r"(?i)texts?")
_LIKE_TEXT = re.compile(
    r"(?i)(.*[ _.])?(text|review|sentence|document|content|comment|message|tweet|body)"
)
_FORM = Form(
    expected="a label and a text on each line, with a tab between them or as CSV",
    least=2,
    # Here no space may stand before the word, since a whole sentence may end in one of these.
    names=re.compile(
        r"(?i)(\w*[_.])?(labels?|class|category|sentiment|polarity|target|texts?|review"
        r"|sentence|document|content|comment|message|tweet|body)"
    ),
)
_PROSE = re.compile(r"\S\s\S|[\u0e00-\u0eff\u3040-\u9fff]")  # words, or a script without spaces
LONGEST_HEADING = 50  # characters, unless it is a survey's question
FEW_LABELS = 10  # Beyond so many, a column in which most values occur once holds no labels.


class Example(NamedTuple):
    label: str | None  # None if it or the text is missing, and for a rating of 0
    text: str


class Labelled(NamedTuple):
    examples: list[Example]
    missing: int  # rows without a label or a text
    label_column: str
    text_column: str


def read_labelled(
    path: str, label_column: str | None = None, text_column: str | None = None
) -> Labelled:
    """Ratings on both sides of 0 become `positive` and `negative`. Labels are in lower case."""
    return read_table(path, read_text(path), _FORM, partial(_labelled, label_column, text_column))


def _labelled(label_column: str | None, text_column: str | None, table: Table) -> Labelled:
    unusable = table.error(table.rows[0], f"expected {_FORM.expected}")
    if table.separator == SPACE and not table.header:  # These are the spaces within the texts.
        raise unusable
    if not table.header and _starts_with_header(table, [label_column, text_column]):
        table = table.with_header()
    if len(table.columns) < 2:
        raise unusable
    label = table.column(label_column, "--label-column") if label_column else None
    text = table.column(text_column, "--text-column") if text_column else None
    if label and label == text:
        raise ValueError(f"{table.path}: {label} cannot be both the label and the text")
    text = text or table.only(_texts(table, label), "text", "--text-column")
    label = label or table.only(_labels(table, text), "label", "--label-column")
    _refuse_swallowed_rows(table, label, text)
    classes = zip(_classes(table, label), text.cells)
    examples = [Example(name if words else None, words) for name, words in classes]
    missing = sum(
        cell in cells.MISSING or not words for cell, words in zip(label.cells, text.cells)
    )
    return Labelled(examples, missing, str(label), str(text))


def _starts_with_header(table: Table, wanted: list[str | None]) -> bool:
    """Whether the first row holds a name that the user gave, or a label that no other row has."""
    if len(table.rows) < 2:
        return False
    first = table.rows[0].cells
    given = {name.lower() for name in wanted if name and not name.isdigit()}
    if given.intersection(map(str.lower, first)):
        return True
    if any(cells.is_number(cell) or _is_too_long_for_a_heading(cell) for cell in first):
        return False
    repeating = []
    for column in table.columns:
        name, *others = map(str.lower, column.cells)
        counts = Counter(others)
        if 2 * len(counts) <= len(others):
            repeating.append(name not in counts and column.cells[0] not in cells.MISSING)
    return bool(repeating) and all(repeating)


def _is_too_long_for_a_heading(cell: str) -> bool:
    return len(cell) > LONGEST_HEADING and not cell.endswith("?")


def _texts(table: Table, label: Column | None) -> list[Column]:
    others = [column for column in table.columns if column != label]
    if named := [column for column in others if column.is_named(_TEXT)]:
        return named
    fitting = [column for column in others if not cells.mostly_numbers(column.cells[:SAMPLE])]
    fitting = narrowed(fitting, lambda column: not column.is_named(_LABEL))
    fitting = narrowed(fitting, _is_prose)
    fitting = narrowed(fitting, lambda column: not _could_be_labels(column))
    return narrowed(fitting, lambda column: column.is_named(_LIKE_TEXT))


def _labels(table: Table, text: Column) -> list[Column]:
    others = [column for column in table.columns if column != text]
    if named := [column for column in others if column.is_named(_LABEL)]:
        return named
    if len(others) == 1:
        return others
    others = [column for column in others if not column.is_index and not column.is_named(_SPLIT)]
    fitting = [column for column in others if _could_be_labels(column) or column.is_named(_RATING)]
    return narrowed(fitting, lambda column: column.is_named(_LIKE_LABEL))


def _is_prose(column: Column) -> bool:
    sample = column.cells[:SAMPLE]
    return 2 * sum(bool(_PROSE.search(cell)) for cell in sample) > len(sample)


def _could_be_labels(column: Column) -> bool:
    present = [cell.lower() for cell in column.cells if cell not in cells.MISSING]
    different = len(set(present))
    repeat = different < len(present) and different <= max(FEW_LABELS, len(present) / 2)
    return (different > 1 and repeat) or _is_signed(column)


def _is_signed(column: Column) -> bool:
    """Whether it holds ratings on both sides of 0. Only −1, 0 and 1 would be three classes."""
    if not cells.mostly_numbers(column.cells):
        return False
    values = {x for x in map(cells.value, set(column.cells)) if x is not None}
    return len(values) > 3 and min(values) < 0 < max(values)


def _classes(table: Table, label: Column) -> list[str | None]:
    signed = _is_signed(label)
    classes: list[str | None] = []
    for row, cell in zip(table.rows, label.cells):
        if cell in cells.MISSING:
            classes.append(None)
        elif signed:
            classes.append(_sign(table.number(row, cell)))
        elif (value := cells.value(cell)) is not None and value.is_integer() and len(cell) < 6:
            classes.append(str(int(value)))  # pandas writes 1 as 1.0 beside a missing label.
        else:
            classes.append(unicodedata.normalize("NFC", cell).lower())
    if len(set(classes) - {None}) < 2:
        raise ValueError(f"{table.path}: it takes two different labels, and {label} has fewer")
    if len(set(classes)) > max(FEW_LABELS, len(classes) / 2):
        raise ValueError(
            f"{table.path}: most labels, such as {label.cells[-1][:40]!r}, occur only once;"
            " ratings count by their sign only if they are plain numbers on both sides of 0"
        )
    return classes


def _sign(rating: float) -> str | None:
    if rating == 0:
        return None
    return "positive" if rating > 0 else "negative"


def _refuse_swallowed_rows(table: Table, label: Column, text: Column) -> None:
    """Two stray quotes pair up, and make the rows between them one valid cell of many lines."""
    labels = set(label.cells) - cells.MISSING
    for row, cell in zip(table.rows, text.cells):
        lines = [line.split(table.separator) for line in cell.split("\n") if line.strip()]
        # The label of one of these lines is outside the quotes.
        inner = lines[1:] if label.number < text.number else lines[:-1]
        labelled = sum(not labels.isdisjoint(parts) for parts in inner)
        if 2 * labelled > len(inner) and all(len(parts) > 1 for parts in inner):
            raise table.error(
                row, f"a quote opens here, and takes the next {len(inner)} row(s) into its text"
            )
