"""What the factors themselves show: how they were made, how good they are, and where they err."""

from collections.abc import Iterator

import numpy as np

from vsem_ref.catalogue.svd import spectra
from vsem_ref.oracle.definition import Tolerance, Trial
from vsem_ref.oracle.diagnosis.formula import looks_like_float32
from vsem_ref.workflows.audit.arrays import Floats
from vsem_ref.workflows.audit.digits import fractions_among
from vsem_ref.workflows.audit.factors.layouts import Vectors
from vsem_ref.workflows.audit.factors.model import Problem

FURTHEST = 1 / 4  # A randomised method misses no value by so much of it, even in a flat spectrum.
SPIKE = 0.9  # of the residuals' length. An entry that holds so much of it is where the fault is.


def has_float32s_digits(problem: Problem) -> bool:
    """One factor is enough, since the other may have been worked out from it in float64."""
    factors, case = problem.factors, problem.trial.case
    samples = (fractions_among(vectors.columns) for vectors in (factors.u, factors.v))
    return any(looks_like_float32([Trial(case, sample)]) for sample in samples)


def is_randomised(problem: Problem, tolerance: Tolerance) -> bool:
    """Whether the factors are an exact projection, onto a space that is only near the best one.

    Those of a randomised method are. One wrong entry in a factor spoils that, however slight.
    """
    factors, allowed, true = problem.factors, problem.allowed(tolerance), np.array(problem.largest)
    may_be_inexact = min(factors.shape) > problem.k + spectra.FEWEST_SPARE
    if not (may_be_inexact and np.all(np.abs(factors.s - true) <= FURTHEST * true + allowed)):
        return False
    return any(
        _is_orthonormal(basis, problem, allowed) and _are_within(residuals, allowed)
        for basis, residuals in zip((factors.v, factors.u), factors.residuals())
    )


def is_centred(problem: Problem, tolerance: Tolerance) -> bool:
    """Whether U·S is the matrix's projection onto V once its column means are subtracted."""
    factors, allowed = problem.factors, problem.allowed(tolerance)
    residuals, _ = factors.residuals()
    of_means = factors.a.mean(0) @ factors.v.columns
    return _are_within(residuals - of_means, allowed) and not _are_within(residuals, allowed)


def distance(problem: Problem) -> str:
    """From the best factors of that rank."""
    factors, true = problem.factors, np.array(problem.largest)
    a, u, s, v = factors.a, factors.u.columns, factors.s, factors.v.columns
    errors = (np.abs(s - true) / true)[: spectra.rank(problem.largest)]
    # ‖A‖² − ‖A − U S Vᵀ‖², without forming the product
    kept = 2 * np.sum(u * s * (a @ v)) - s @ ((u.T @ u) * (v.T @ v)) @ s
    total = np.sum(a.data**2)
    return (
        f"its singular values are off by up to {100 * errors.max(initial=0):.2g}%, and it accounts"
        f" for {kept / total:.3%} of the matrix's sum of squares, where the best factors of that"
        f" rank account for {np.sum(true**2) / total:.3%}"
    )


def worst_value(problem: Problem, tolerance: Tolerance) -> str:
    """Empty if the singular values are right."""
    gaps = np.abs(problem.factors.s - problem.largest)
    i = int(gaps.argmax())
    if gaps[i] <= problem.allowed(tolerance):
        return ""
    return f"singular value {i} should be {problem.largest[i]}, not {problem.factors.s[i]}"


def wrong_entries(problem: Problem, tolerance: Tolerance) -> Iterator[str]:
    """Those that are no number, and one that alone makes up a residual."""
    factors, allowed = problem.factors, problem.allowed(tolerance)

    def entry(name: str, vectors: Vectors, line: int, triplet: int) -> str:
        number, value = vectors.lines[line], vectors.columns[line, triplet]
        label = repr(vectors.names[number][:40]) if vectors.names else number
        return f"in {name}, the entry {label} of the vector {factors.order[triplet]} is {value:.9g}"

    both = ("U", factors.u, factors.v), ("Vᵀ", factors.v, factors.u)
    for name, vectors, _ in both:
        for line, triplet in np.argwhere(~np.isfinite(vectors.columns)):
            yield entry(name, vectors, line, triplet)
    for (name, vectors, others), residuals in zip(both, factors.residuals()):
        line, triplet = divmod(int(np.abs(residuals).argmax()), problem.k)
        gap = residuals[line, triplet]
        is_a_spike = abs(gap) > max(allowed, SPIKE * np.linalg.norm(residuals))
        # A wrong entry for a rare word also makes a spike in the other residual.
        is_to_blame = _is_orthonormal(others, problem, allowed) and not _is_orthonormal(
            vectors, problem, allowed
        )
        if is_a_spike and is_to_blame:
            right = vectors.columns[line, triplet] + gap / factors.s[triplet]
            yield f"{entry(name, vectors, line, triplet)}, not {right:.9g}"


def _is_orthonormal(vectors: Vectors, problem: Problem, allowed: float) -> bool:
    return vectors.error() * problem.largest[0] <= 2 * allowed


def _are_within(residuals: Floats, allowed: float) -> bool:
    return bool(np.linalg.norm(residuals, axis=0).max() <= allowed)
