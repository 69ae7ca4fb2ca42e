"""Evaluation sets: rated pairs of words, analogy questions and labelled texts."""

import re
from collections import Counter

from vsem_ref.files.tables import Line, column, mostly_numbers, number, read_lines, usual_width
from vsem_ref.formulas.evaluation import Question, RatedPair

Sections = dict[str, list[Question]]
_RATING = re.compile(r"(?i)^(?!.*(sd|std|dev|var)).*(simlex999|score|similarity|rating|human|mean)")


def read_benchmark(path: str) -> list[RatedPair] | Sections:
    """Rated pairs if the file has a column of numbers, and otherwise analogies by section."""
    lines = [line for line in read_lines(path) if not line.cells[0].startswith("#")]
    if not lines:
        raise ValueError(f"{path}: the file holds only comments")
    columns = {i: column(lines, i) for i in range(max(len(line.cells) for line in lines[:1000]))}
    filled = [i for i, cells in columns.items() if 2 * sum(map(bool, cells)) >= len(cells)]
    numeric = [i for i in filled if mostly_numbers(columns[i])]
    words = [i for i in filled if i not in numeric]
    if numeric and len(words) >= 2 and (len(words) < 4 or numeric != [0]):
        return _pairs(path, lines, words[:2], numeric)
    if len(words) == 4:
        return _analogies(path, lines, words)
    raise ValueError(
        f"{path}, line {lines[-1].number}: expected two words and a rating on each line,"
        " or four words"
    )


def _pairs(path: str, lines: list[Line], words: list[int], numeric: list[int]) -> list[RatedPair]:
    """The rating is the column of numbers whose header says so, or the first after the words."""
    start = next(i for i, cell in enumerate(column(lines, numeric[0])) if number(cell) is not None)
    for line in reversed(lines[:start]):
        above = [*line.cells, *[""] * max(words + numeric)]
        if not all(above[i] for i in words) or any(_is_heading(above[i]) for i in numeric):
            break
        start -= 1  # It is no title or header but a flawed row, which is reported below.
    named = [i for i in numeric if start and _RATING.search(column(lines[:start], i)[-1])]
    rating = [*named, *(i for i in numeric if i > words[1]), numeric[-1]][0]
    pairs, body = [], lines[start:]
    width = usual_width(body)
    for line, a, b, cell in zip(body, *(column(body, i) for i in [*words, rating])):
        if start and line.cells == lines[start - 1].cells:  # the header again
            continue
        if not a or not b or (value := number(cell)) is None or any(line.cells[width:]):
            found = " ".join(line.cells)[:60]
            raise ValueError(
                f"{path}, line {line.number}: expected two words and a rating, not {found!r}"
            )
        pairs.append((a, b, value))
    return pairs


def _is_heading(cell: str) -> bool:
    """Whether a cell above some numbers names them, and is not a number gone wrong."""
    missing = cell.lower() in ("nan", "inf", "infinity", "na", "n/a", "null", "none")
    return bool(_RATING.search(cell) or re.fullmatch(r"[^\W\d][^\d]*\d?", cell)) and not missing


def _analogies(path: str, lines: list[Line], words: list[int]) -> Sections:
    sections: Sections = {}
    name = "all"
    for line in lines:
        cells = [cell for cell in line.cells[words[0] :] if cell]
        if cells and cells[0].startswith(":"):
            name = " ".join(cells)[1:].strip()
        elif len(cells) == 4:
            sections.setdefault(name, []).append(cells)
        elif sections or name != "all":  # Anything above the first question is a title.
            raise ValueError(f"{path}, line {line.number}: expected four words, or `: section`")
    return sections


def read_labelled(path: str) -> list[tuple[str | None, str]]:
    """Labels and texts. The text is the longest column, and the label the one that varies least.

    Ratings on both sides of 0 become `positive` and `negative`; a rating of 0 has no label.
    """
    lines = read_lines(path)
    width = usual_width(lines)
    while len(lines) > 1 and sum(map(bool, lines[0].cells)) < 2:  # a title
        del lines[0]
    columns = [cells for i in range(width) if any(cells := column(lines, i))]
    for line in lines:
        if len(columns) < 2 or len(line.cells) < len(columns) or any(line.cells[width:]):
            raise ValueError(
                f"{path}, line {line.number}: expected a label and a text,"
                f" in {max(2, width)} columns with tabs between them, or as CSV"
            )
    texts = columns.pop(max(range(len(columns)), key=lambda i: len(" ".join(columns[i]).split())))
    labels = [label.lower() for label in min(columns, key=lambda cells: len(set(cells)))]
    ratings = list(map(number, labels)) if mostly_numbers(labels) else []
    has_header = (
        _is_heading(labels[0])
        if ratings
        else Counter(labels)[labels[0]] == 1 and len(texts[0].split()) < 3
    )
    values = {rating for rating in ratings if rating is not None}
    signed = len(values) > 3 and min(values) < 0 < max(values)
    examples: list[tuple[str | None, str]] = []
    for i in range(has_header, len(lines)):
        if not labels[i] or (signed and ratings[i] is None):
            raise ValueError(
                f"{path}, line {lines[i].number}:"
                f" {labels[i]!r} is no {'rating' if signed else 'label'}"
            )
        rating = (ratings[i] or 0) if signed else 0
        examples.append(
            (
                labels[i]
                if not signed
                else "positive"
                if rating > 0
                else "negative"
                if rating
                else None,
                texts[i],
            )
        )
    if len({label for label, _ in examples}) > max(10, len(examples) / 2):
        raise ValueError(
            f"{path}: most labels, such as {labels[-1]!r}, occur only once;"
            " ratings count by their sign only if they are plain numbers on both sides of 0"
        )
    return examples
