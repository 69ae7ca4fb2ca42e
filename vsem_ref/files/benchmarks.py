"""Evaluation sets: rated pairs of words, and analogy questions."""

import re
from functools import partial
from typing import NamedTuple

from vsem_ref.files.streams import read_text
from vsem_ref.files.tables.cells import MISSING, mostly_numbers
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
from vsem_ref.formulas.evaluation import Question, RatedPair

_WORD = re.compile(r"(?i)(word|term|concept|lemma)[ _.]?[1-4a-d]")
_SCORE_WORDS = "score|sim|similarity|relatedness|rating|human|gold|mean|average|avg|simlex(999)?"
_SCORE = re.compile(rf"(?i)(({_SCORE_WORDS})[\W_]*)+")  # `Human (mean)`, but not `score_sd`
_ANALOGY_HEADERS = (["a", "b", "c", "d"], ["a", "a*", "b", "b*"])
_SECTION = re.compile(r'\s*"?:([\s,;|]|[\w-]++\W*$)')  # `: family`, but not the word `:)`
_FORM = Form(
    expected="two words and a rating on each line, or four words",
    least=3,
    names=_WORD,
    aside=re.compile(rf'\s*"?#|{_SECTION.pattern}'),
)
MOST_TAGS = 10  # A column with so few different values holds parts of speech or the like.


class Ratings(NamedTuple):
    pairs: list[RatedPair]
    unrated: int  # rows whose rating is missing
    columns: list[str]


class Analogies(NamedTuple):
    sections: dict[str, list[Question]]
    columns: list[str]


def read_benchmark(path: str, score_column: str | None = None) -> Ratings | Analogies:
    return read_table(path, read_text(path), _FORM, partial(_benchmark, score_column))


def _benchmark(score_column: str | None, table: Table) -> Ratings | Analogies:
    if _starts_with_an_analogy_header(table):
        table = table.with_header()
    if score_column:
        score = table.column(score_column, "--score-column")
        scores = [score]
    else:
        scores = [column for column in table.columns if column.is_named(_SCORE)]
    numbers = [column for column in table.columns if mostly_numbers(column.cells)]
    taken = {column.number for column in numbers + scores}
    words = [column for column in table.columns if column.number not in taken]
    words = narrowed(words, lambda column: not column.is_index, least=2)
    words = narrowed(words, lambda column: column.is_named(_WORD), least=2)
    if len(words) < 2:
        raise table.error(table.rows[0], f"expected {_FORM.expected}")

    numbered = all(column.is_named(_WORD) for column in words)
    if numbered:
        words = in_order_of_names(words)

    measures = [column for column in numbers if not column.is_index]
    questions = numbered or _has_analogy_header(table) or not (scores or measures)
    if questions and len(words) >= 4 and not score_column:
        return _analogies(table, words)
    if not scores and not numbers:
        raise table.error(table.rows[0], f"expected {_FORM.expected}")
    score = table.only(scores or measures or numbers, "rating", "--score-column")
    return _ratings(table, _pair(table, words), score)


def _pair(table: Table, words: list[Column]) -> list[Column]:
    """The two columns of words, among tags and identifiers."""
    pair = narrowed(words, lambda column: not _holds_tags(column), least=2)
    pair = narrowed(pair, lambda column: not _holds_identifiers(column), least=2)
    # Analogies often repeat their first two words, which then look like tags.
    if len(pair) == 2 and (len(words) < 4 or pair != words[-2:]):
        return pair
    raise ValueError(
        f"{table.path}: more than two columns could hold the words: {listed(words)};"
        " head them word1 and word2, or word1 to word4 for analogies"
    )


def _ratings(table: Table, pair: list[Column], score: Column) -> Ratings:
    pairs = []
    for row, a, b, cell in zip(table.rows, pair[0].cells, pair[1].cells, score.cells):
        if not a or not b or "\n" in a + b:
            raise table.error(row, "expected two words and a rating")
        if cell not in MISSING:
            pairs.append((a, b, table.number(row, cell)))
    return Ratings(pairs, len(table.rows) - len(pairs), list(map(str, [*pair, score])))


def _analogies(table: Table, words: list[Column]) -> Analogies:
    """A section is named by a line `: name`, or by a column before or after the four words."""
    names = _section_names(table)
    if len(words) == 5:
        tags = [column for column in (words[0], words[-1]) if _names_sections(column, words)]
        if len(tags) == 1:
            names, words = tags[0].cells, [column for column in words if column is not tags[0]]
    if len(words) != 4:
        raise ValueError(
            f"{table.path}: more than four columns could hold the words: {listed(words)};"
            " head them word1 to word4"
        )
    sections: dict[str, list[Question]] = {}
    for row, name, *question in zip(table.rows, names, *(column.cells for column in words)):
        if not all(question) or "\n" in "".join(question):
            raise table.error(row, "expected four words, or `: section`")
        sections.setdefault(name, []).append(question)
    return Analogies(sections, list(map(str, words)))


def _section_names(table: Table) -> list[str]:
    """For each row, the last `: name` above it."""
    starts = {line: text for line, text in table.asides.items() if _SECTION.match(text)}
    for title in table.titles:
        if any(line < title.line for line in starts):  # In a section, it is a flawed question.
            raise table.error(title, "expected four words, or `: section`")
    name, names = "all", {}
    for line in range(1, table.rows[-1].line + 1):
        if line in starts:
            name = starts[line].strip(' \t":,;|')
        names[line] = name
    return [names[row.line] for row in table.rows]


def _names_sections(column: Column, words: list[Column]) -> bool:
    """Whether it varies less than any other column."""
    return all(len(set(column.cells)) < len(set(c.cells)) for c in words if c is not column)


def _starts_with_an_analogy_header(table: Table) -> bool:
    first = table.rows[0]
    if table.header or table.separator == SPACE or len(table.rows) < 2:
        return False
    below_a_section = any(line < first.line for line in table.asides)
    return not below_a_section and _names_four_words(first.cells)


def _has_analogy_header(table: Table) -> bool:
    return bool(table.header and _names_four_words(table.header.cells))


def _names_four_words(cells: list[str]) -> bool:
    letters = [cell.lower() for cell in cells if re.fullmatch(r"[a-dA-D]\*?", cell)]
    return letters in _ANALOGY_HEADERS


def _holds_tags(column: Column) -> bool:
    return len(set(column.cells)) <= min(MOST_TAGS, len(column.cells) // 2)


def _holds_identifiers(column: Column) -> bool:
    distinct = len(set(column.cells)) == len(column.cells)
    return distinct and all(re.search(r"\d", cell) for cell in column.cells)
