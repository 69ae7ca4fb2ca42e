"""What verifies a whole result, which has a ranking for each of its queries."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from vsem_ref.catalogue.search.marking import Marker, Sheet, named
from vsem_ref.catalogue.search.ranking import Key, Ranking, Steps
from vsem_ref.oracle.definition import Expected, Mismatch, Property, Tolerance, WrongShape
from vsem_ref.oracle.definition.values import is_number, show


@dataclass(frozen=True)
class AnswerKey:
    """What verifies the answer to one case."""

    steps: Steps
    sheets: Sequence[Sheet]
    read: Callable[[object], list[Ranking]]  # from a result, a ranking for each sheet

    def __call__(self, answer: object, tolerance: Tolerance) -> None:
        for i, (sheet, missed) in enumerate(zip(self.sheets, self.misses(answer, tolerance))):
            if missed and self.steps.recall == 1:
                more = f", with {len(missed) - 1} more" if len(missed) > 1 else ""
                place = [key for key, _ in sheet.right].index(missed[0])
                what = f"{named(missed[0])} belongs in place {place + 1}, and is missing{more}"
                raise Mismatch(self._of_query(i, what))

    def misses(self, answer: object, tolerance: Tolerance) -> Iterator[list[Key]]:
        """For each question, the rows that it lacks. Anything else that is wrong is a Mismatch."""
        for i, (sheet, listed) in enumerate(zip(self.sheets, self.read(answer))):
            try:
                yield Marker(self.steps, sheet, tolerance).misses(listed)
            except Mismatch as mismatch:
                raise Mismatch(self._of_query(i, str(mismatch))) from None

    def bounds(self, tolerance: Tolerance) -> Mapping[str, object]:
        markers = [Marker(self.steps, sheet, tolerance) for sheet in self.sheets]
        rankings = [marker.bounds() for marker in markers]
        return {"rule": "ranking", "rankings": rankings, "recall": self.steps.recall}

    def expected(self, value: object) -> Expected:
        """A zero vector may be refused, and so may k = 0, or a search among no other words."""
        questions = [sheet.question for sheet in self.sheets]
        vectors = [*questions[0].rows.values(), *(q.scoring.point for q in questions)]
        has_others = len(questions[0].rows) > len(set(questions[0].asked))
        is_degenerate = not (questions[0].k and has_others and all(map(any, vectors)))
        return Expected(value, holds=Property(self, self.bounds), refusable=is_degenerate)

    def _of_query(self, i: int, what: str) -> str:
        return f"for query {i}, {what}" if len(self.sheets) > 1 else what


def score_in(answer: object, path: str) -> float:
    """A score as an answer gives it. It need not be finite."""
    if answer is None:  # JavaScript's spelling of NaN
        return math.nan
    if not is_number(answer):
        raise WrongShape(f"{path} should be a number, not {show(answer)}")
    return answer
