"""The faults of a search, as `top_k` shows them, and those of its batch."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from vsem_ref.catalogue.batches import faults as batches
from vsem_ref.catalogue.search import faults, size_faults
from vsem_ref.catalogue.search.ranking import Steps
from vsem_ref.catalogue.search.top_k.model import FIELDS
from vsem_ref.catalogue.shared.faults import LOST_DIGITS, NEGATED, changed
from vsem_ref.formulas.vectors import Matrix
from vsem_ref.oracle.definition import AnyFault, Args, Fault, Variant
from vsem_ref.oracle.definition.values import fields

_FOR_ROWS = {
    "vocabulary-truncated": "index-truncated",
    "tied-words-lost": "tied-rows-lost",
    "wrong-number-of-words": "wrong-number-of-rows",
    "too-few-words-fails": "too-few-rows-fails",
}


def _named_for_rows(fault: Fault[Steps]) -> Fault[Steps]:
    return Fault(_FOR_ROWS.get(fault.name, fault.name), fault.mistake, fault.fix, *fault.variants)


def _in_the_scores(fault: Fault[Steps]) -> Fault[Steps]:
    """A fault of a whole result, in its scores alone."""
    return fault.made_by(
        *(replace(v, undo=partial(_undone, v.undo)) for v in fault.variants if v.undo)
    )


def _undone(undo: Callable[[Args, object], object], args: Args, answer: object) -> object:
    indices, scores = fields(answer, FIELDS)
    return {"indices": indices, "scores": undo(args, scores)}


def _first_for_all(queries: Matrix) -> Matrix:
    return [queries[0]] * len(queries)


_OF_ANY_SEARCH = [
    *size_faults.OF_NUMBERING,
    *size_faults.OF_COVERAGE,
    *faults.OF_SCORES,
    *faults.OF_ORDER,
    *faults.OF_SELECTION,
]
FAULTS: list[AnyFault] = [
    *map(_named_for_rows, _OF_ANY_SEARCH),
    faults.NAN_SORTED,
    Fault(
        "indices-from-one",
        "The rows are numbered from 1.",
        "Number them from 0.",
        Steps(position=lambda position: position + 1),
    ),
    Fault(
        "wrong-axis-reversed",
        "The order of the queries is reversed, and each ranking still runs from the lowest up.",
        "Reverse along the rows of the index: [:, ::-1], not [::-1].",
        Variant(
            Steps(merit=lambda point, row, score: -score),
            before=lambda args: args | {"queries": args["queries"][::-1]},
        ),
    ),
    Fault(
        "first-query-for-all",
        "Every query is given the results of the first.",
        "Search with each query in turn.",
        changed("queries", _first_for_all),
    ),
    *batches.of_normalising(faults.in_cosine, "queries", "vectors"),
    *batches.of_blocks("queries"),
    *faults.OF_THE_COSINE,
    *map(_in_the_scores, [NEGATED, *LOST_DIGITS]),
]
