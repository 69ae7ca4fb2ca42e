"""A whole audit, from its files to its result."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vsem_ref.files.matrices import read_counts_and_weights, read_matrix
from vsem_ref.oracle.definition import Conventions
from vsem_ref.oracle.judging.results import Result
from vsem_ref.workflows.audit.factors import layouts
from vsem_ref.workflows.audit.factors import verdict as of_factors
from vsem_ref.workflows.audit.weights import ppmi, tfidf
from vsem_ref.workflows.audit.weights import verdict as of_weights
from vsem_ref.workflows.check import Progress


class Job(NamedTuple):
    op: str
    paths: Sequence[str]  # the counts and the weights; or the matrix, U, S and Vᵀ
    fit: str | None  # the counts that an idf was fitted on
    alpha: float


@np.errstate(all="ignore")  # NaN and infinity are faults to report, and no cause for a warning.
def audit(job: Job, declared: Conventions, progress: Progress) -> Result:
    if job.op == "svd":
        with progress("reading"):
            factors = layouts.laid_out(*map(read_matrix, job.paths))
        return of_factors.audit(factors, declared, progress)
    with progress("reading"):
        counts, weights = read_counts_and_weights(*job.paths)
        fit = read_matrix(job.fit) if job.fit else None
    if job.op == "tfidf":
        return of_weights.audit(tfidf.readings(counts, weights, fit), declared, progress)
    return of_weights.audit(ppmi.readings(counts, weights, job.alpha), declared, progress)
