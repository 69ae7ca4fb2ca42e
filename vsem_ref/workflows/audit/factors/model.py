"""The catalogue's check of triplets, on a small problem that is as right or wrong as the real one.

U and A·V span at most 2k dimensions, and so do V and Aᵀ·U. In those two spaces every residual and
every dot product is what it was, and a diagnosis is quick however large the matrix.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import scipy.sparse.linalg
from scipy.sparse import csr_array

from vsem_ref.catalogue.shared.faults import LOST_DIGITS
from vsem_ref.catalogue.svd import model
from vsem_ref.catalogue.svd.model import Steps
from vsem_ref.catalogue.svd.op_svd import OP
from vsem_ref.catalogue.svd.triplets import Operator, error_allowed
from vsem_ref.formulas.vectors import Vector
from vsem_ref.oracle.definition import AnyOp, Case, Expected, Fault, Property, Tolerance, Trial
from vsem_ref.workflows.audit.arrays import Floats
from vsem_ref.workflows.audit.digits import Printing, lost_digits
from vsem_ref.workflows.audit.factors.layouts import Factors

LARGEST_DENSE = 2 * 10**7  # cells. LAPACK finds every value, and takes a minute for so many.
SPARE = 10  # values past the kth, among which those of a solver that missed one are looked for
OF_THE_LAYOUT = "v-not-transposed", "factors-swapped"  # The files are aligned before this.


class Problem:
    def __init__(self, factors: Factors) -> None:
        self.factors, self.k = factors, len(factors.s)
        self.spectrum = _spectrum(factors.a, self.k)
        self.largest = self.spectrum[: self.k]
        self._printings = [
            Printing.of(x) for x in (factors.u.columns, factors.s, factors.v.columns)
        ]
        self._printed = self._errors_of_printing()
        a, u, v = factors.a, factors.u.columns, factors.v.columns
        spans = np.hstack([u, a @ v]), np.hstack([v, a.T @ u])
        self._small = np.zeros((self.k, self.k))
        answer = {"u": math.nan, "s": factors.s.tolist(), "vt": math.nan}
        if all(np.isfinite(span).all() for span in spans):
            left, right = (np.linalg.qr(span).Q for span in spans)
            self._small = left.T @ (a @ right)
            answer |= {"u": (left.T @ u).tolist(), "vt": (v.T @ right).tolist()}
        self.trial = Trial(Case("factors", "", {"k": self.k}), answer)

    def op(self, is_randomised: bool) -> AnyOp:
        """Its conventions are about calling an SVD, and do not show in the files."""
        vt = self.factors.v.columns
        return replace(
            OP,
            parameters=["k"],
            vectors=(),
            axes=(),
            conventions=(),
            libraries={},
            steps=lambda chosen: Steps(),
            model=self._model,
            edge=lambda k: "",
            approximated=lambda k: is_randomised,
            faults=[*_faults(), *(lost_digits(vt) if vt.any() else ())],
        )

    @property
    def notes(self) -> list[str]:
        owners = zip(self._printings, ("U", "S", "Vᵀ"))
        return [note for printing, owner in owners for note in printing.notes(owner)]

    def allowed(self, tolerance: Tolerance) -> float:
        """The error in a value or a residual."""
        largest = self.largest[0]
        return error_allowed(tolerance, sum(self.factors.shape), largest) + self._printed * largest

    def _model(self, steps: Steps, formula: object, k: int) -> Expected:
        small, largest = self._small, self.largest[0]
        operator = Operator(
            small.shape,
            lambda v: (small @ np.array(v)).tolist(),
            lambda u: (np.array(u) @ small).tolist(),
            self.largest,
            lambda: self.spectrum,
        )
        expected = model.expectation(steps, operator, example={"s": self.largest})
        holds = expected.holds
        assert holds

        def verify(answer: object, tolerance: Tolerance) -> None:
            """With the error that the real matrix's size allows."""
            further = self.allowed(tolerance) - error_allowed(tolerance, sum(small.shape), largest)
            holds.verify(
                answer, tolerance._replace(share=tolerance.share + further / (largest or 1))
            )

        return expected._replace(holds=Property(verify, holds.bounds))

    def _errors_of_printing(self) -> float:
        """What they may add to a residual, as a share of the largest value."""
        factors, (of_u, of_s, of_v) = self.factors, self._printings
        in_u, in_v = of_u.errors(factors.u.columns), of_v.errors(factors.v.columns)
        in_a = np.linalg.norm(Printing.of(factors.a.data).errors(factors.a.data))
        in_values = (of_s.errors(factors.s).max() + in_a) / (self.largest[0] or 1)
        return float(_longest(in_u) + _longest(in_v) + in_values)


def _longest(columns: Floats) -> float:
    return float(np.linalg.norm(columns, axis=0).max())


def _faults() -> Iterator[Fault[Steps]]:
    for fault in OP.faults:
        if fault.name not in OF_THE_LAYOUT and fault not in LOST_DIGITS:
            yield fault.made_by(*(variant for variant in fault.variants if not variant.before))


def _spectrum(a: csr_array, k: int) -> Vector:
    """The true singular values: all from LAPACK, or for a huge matrix the largest from ARPACK."""
    (height, width), wanted = a.shape, k + SPARE
    if not a.nnz:
        return [0.0] * k
    if height * width <= LARGEST_DENSE or wanted >= min(a.shape):
        found = np.linalg.svd(a.toarray(), compute_uv=False)
    else:
        start = np.random.default_rng(0).standard_normal(min(a.shape))
        try:
            found = scipy.sparse.linalg.svds(a, wanted, v0=start, return_singular_vectors=False)
        except scipy.sparse.linalg.ArpackError as error:
            raise ValueError(f"the true singular values could not be found: {error}") from None
    return sorted(map(float, found), reverse=True) + [0.0] * (k - len(found))
