"""What the numbers of a file show of how they were rounded."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from vsem_ref.catalogue.shared.faults import LOST_DIGITS
from vsem_ref.oracle.definition import AnyFault, Mismatch, Record, Variant
from vsem_ref.workflows.audit.arrays import Floats, evenly

SAMPLE = 1000  # numbers
NEARLY_ALL = 0.95  # One with more digits is no reason to doubt the rest: it may be the wrong cell.
# Six digits are the default of C's printf and of C++. Fewer are a loss that someone chose, and
# the fault `rounded-result`. More than 15 are within float64's own rounding.
FEWEST_PRINTED, MOST_PRINTED = 6, 15
MOST_REMARKED = 12  # A short list of numbers may have no more than a few over this by chance.


class Printing(NamedTuple):
    """The digits that some numbers were printed with, where that is not all of them."""

    digits: int | None = None  # significant ones
    decimals: int | None = None

    @classmethod
    def of(cls, numbers: Floats) -> "Printing":
        sample = fractions_among(numbers)
        return cls(_fewest(sample, "g"), _fewest(sample, "f")) if sample else cls()

    def errors(self, numbers: Floats) -> Floats:
        """How far printing may have moved each: half a unit in its last place."""
        last_places = np.broadcast_to(10.0**-self.decimals if self.decimals else 0.0, numbers.shape)
        if self.digits:
            sizes = np.abs(np.nan_to_num(numbers, posinf=0, neginf=0))
            first_places = 10 ** np.floor(np.log10(sizes))
            last_places = np.maximum(last_places, first_places * 10.0 ** (1 - self.digits))
        return last_places / 2 if any(self) else last_places

    def notes(self, owner: str) -> list[str]:
        kept = [(count, unit) for count, unit in zip(self, self._fields) if count]
        if not kept or min(kept)[0] > MOST_REMARKED:
            return []
        count, unit = min(kept)
        return [
            f"The numbers of {owner} have {count} {unit}, so each may be off by half of the last."
        ]


def fractions_among(numbers: Floats) -> list[float]:
    """A sample of those that are not whole, and so show their digits."""
    flat = numbers.ravel()
    places = np.flatnonzero(np.isfinite(flat) & (flat != flat.round()))
    return list(map(float, flat[evenly(places, SAMPLE)]))


def lost_digits(numbers: Floats) -> Iterator[AnyFault]:
    """The faults of rounding whose marks the numbers bear. Each then only allows more error."""
    sample = fractions_among(numbers)
    for fault in LOST_DIGITS:
        coarsest = next((variant for variant in fault.variants if _marks(variant, sample)), None)
        if coarsest and (coarsest.precision or coarsest.margin > 10**-FEWEST_PRINTED):
            yield fault.made_by(replace(coarsest, undo=None))


def _marks(variant: Variant[Record], sample: list[float]) -> bool:
    try:
        return variant.undo is not None and variant.undo({}, sample) == sample
    except Mismatch:
        return False


def _fewest(sample: list[float], style: str) -> int | None:
    for count in range(MOST_PRINTED + 1):
        if sum(x == float(f"{x:.{count}{style}}") for x in sample) >= NEARLY_ALL * len(sample):
            return count if count >= FEWEST_PRINTED else None
    return None
