"""A search that answers a batch of queries with the numbers of rows, and their scores."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from vsem_ref.catalogue.search import ranking
from vsem_ref.catalogue.search.answer_key import AnswerKey, score_in
from vsem_ref.catalogue.search.marking import Sheet
from vsem_ref.catalogue.search.ranking import Key, Question, Ranking
from vsem_ref.formulas.vectors import Matrix, Vector
from vsem_ref.oracle.definition import Choice, Conventions, Expected, Mismatch, Option, WrongShape
from vsem_ref.oracle.definition.values import fields, is_number, listed, show

Result = tuple[Sequence[Sequence[Key]], Matrix]  # the indices and the scores
FIELDS = "indices", "scores"
NO_ROW = -1  # It fills a place for which there is no row, as an array has no other way to.


class LargeK(Enum):
    ALL = auto()
    PADDED = auto()
    REFUSED = auto()


LARGE_K = Choice(
    "large_k",
    {
        "all": Option("a k above the number of rows gives them all", LargeK.ALL),
        "padded": Option("places beyond the rows are filled with −1, as in Faiss", LargeK.PADDED),
        "refused": Option(
            "a k above the number of rows is an error, as in torch, scikit-learn and hnswlib",
            LargeK.REFUSED,
        ),
    },
)


@dataclass(frozen=True)
class Steps(ranking.Steps):
    large_k: LargeK = LargeK.ALL


def steps(chosen: Conventions) -> Steps:
    return Steps(**vars(ranking.steps(chosen)), large_k=LARGE_K.of(chosen))


def variant(steps: Steps, queries: Matrix, vectors: Matrix, k: int) -> Result:
    rankings = [ranking.rank(steps, q) for q in _questions(steps, queries, vectors, k)]
    return [[row for row, _ in r] for r in rankings], [[x for _, x in r] for r in rankings]


def model(
    steps: Steps,
    formula: Callable[[Matrix, Matrix, int], Result],
    queries: Matrix,
    vectors: Matrix,
    k: int,
) -> Expected:
    indices, scores = formula(queries, vectors, k)
    rankings = [_unpadded(list(zip(*pair))) for pair in zip(indices, scores)]
    sheets = list(map(Sheet, _questions(steps, queries, vectors, k), rankings))
    if steps.large_k is LargeK.PADDED:
        indices = [[*row, *[NO_ROW] * (k - len(row))] for row in indices]
        scores = [[*row, *[0.0] * (k - len(row))] for row in scores]
    key = AnswerKey(steps, sheets, partial(_read_all, steps, len(queries), len(vectors), k))
    expected = key.expected({"indices": indices, "scores": scores})
    if steps.large_k is LargeK.REFUSED and k > len(vectors):
        return expected._replace(refusable=True)
    return expected


def read(answer: object, queries: int | None = None) -> list[Ranking]:
    """The ranking for each query, without its padding."""
    return list(map(_unpadded, _padded(answer, queries)))


def _questions(steps: Steps, queries: Matrix, vectors: Matrix, k: int) -> list[Question]:
    rows: Mapping[Key, Vector] = dict(enumerate(vectors))
    return [Question(rows, int, ranking.near(steps, query), k) for query in queries]


def _read_all(steps: Steps, queries: int, rows: int, k: int, answer: object) -> list[Ranking]:
    """Padding may make up for rows that are left out. Beyond those, it is a convention."""
    rankings = _padded(answer, queries)
    must_pad = steps.large_k is LargeK.PADDED and k > rows
    width = k if must_pad else min(k, rows)
    for places in rankings:
        is_padded = len(_unpadded(places)) < len(places)
        if (is_padded or must_pad) and len(places) != width:
            raise Mismatch(f"a query should have {width:,} places, not {len(places):,}")
    return list(map(_unpadded, rankings))


def _padded(answer: object, queries: int | None) -> list[Ranking]:
    indices, scores = fields(answer, FIELDS)
    indices = listed(indices, queries, "indices")
    rankings: list[Ranking] = []
    for i, (rows, cosines) in enumerate(zip(indices, listed(scores, len(indices), "scores"))):
        rows, path = listed(rows, path=f"indices[{i}]"), f"scores[{i}]"
        cosines = listed(cosines, len(rows), path)
        rankings.append([(_row(row), score_in(x, path)) for row, x in zip(rows, cosines)])
    return rankings


def _row(answer: object) -> int:
    if not is_number(answer) or answer % 1 != 0:
        raise WrongShape(f"an index should be a whole number, not {show(answer)}")
    return int(answer)


def _unpadded(places: Ranking) -> Ranking:
    end = len(places)
    while end and places[end - 1][0] == NO_ROW:
        end -= 1
    return places[:end]
