"""A masked mean as code may compute it, and the error that a right one may have."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, compress

from vsem_ref.catalogue.batches.pooling import conventions
from vsem_ref.catalogue.batches.pooling.conventions import Normalising, Pooling
from vsem_ref.catalogue.shared.arithmetic import divide, same
from vsem_ref.catalogue.shared.conventions import EPSILON
from vsem_ref.formulas.vectors import Matrix, Vector, mean, norm, scale, unit, unit_or_nan
from vsem_ref.oracle.definition import NO_VALUE, Conventions, Expected, Record

Batch = Sequence[Matrix]
AFTER_THE_SUM = 6  # roundings of the input, the count, a weight, a root and the quotients


@dataclass(frozen=True)
class Item:
    """One text of a batch."""

    vectors: Matrix
    mask: Vector
    masks: Matrix  # those of the whole batch

    @property
    def tokens(self) -> Matrix:
        return list(compress(self.vectors, self.mask))


@dataclass(frozen=True)
class Steps(Record):
    summed: Callable[[Item], Matrix] = lambda item: item.tokens
    count: Callable[[Item], float] | None = None  # what the sum is divided by, if not its terms
    average: Callable[[Matrix], Vector] = mean
    pooling: Pooling = list
    normalise: Normalising = field(default_factory=Normalising)
    guard: Callable[[float], float] = same


def steps(chosen: Conventions) -> Steps:
    return Steps(
        pooling=conventions.POOLING.of(chosen),
        normalise=conventions.NORMALISE.of(chosen),
        guard=partial(conventions.GUARD.of(chosen), EPSILON.of(chosen)),
    )


def variant(steps: Steps, batch: Batch, mask: Matrix) -> Matrix:
    pooled = [_pooled(steps, item) for item in _items(batch, mask)]
    return list(map(unit_or_nan, pooled)) if steps.normalise.result else pooled


def model(
    steps: Steps, formula: Callable[[Batch, Matrix], Matrix], batch: Batch, mask: Matrix
) -> Expected:
    has_no_tokens = not all(map(any, mask))
    if has_no_tokens:  # The reference refuses the whole batch.
        formula = partial(variant, steps)
    means = formula(batch, mask)
    # There is a sum over the tokens, and one over the dimensions wherever a length is taken.
    longest = len(mask[0]) + (len(batch[0][0]) if any(steps.normalise) else 0)
    slack = [bound(steps, item, longest + AFTER_THE_SUM) for item in _items(batch, mask)]
    if not any(map(math.isnan, chain(*means))):
        return Expected(means, slack, terms=longest)
    marked = [[NO_VALUE if math.isnan(x) else x for x in row] for row in means]
    return Expected(
        marked, slack, terms=longest, undefined=has_no_tokens, refusable=not has_no_tokens
    )


def bound(steps: Steps, item: Item, roundings: float) -> list[float]:
    """A sum may cancel, so its error follows the mean of its terms' sizes, in each dimension."""
    terms, share = _terms(steps, item)
    dimensions = len(item.vectors[0])
    if not terms or not math.isfinite(share):
        return [0.0] * dimensions
    times = roundings * abs(share) / len(terms)
    errors = [times * sum(map(abs, column)) for column in zip(*terms)]
    if not steps.normalise.result:
        return errors
    # Every error moves the length, and so the other numbers too.
    return [divide(2 * norm(errors), norm(_pooled(steps, item)))] * dimensions


def _items(batch: Batch, mask: Matrix) -> list[Item]:
    return [Item(vectors, row, mask) for vectors, row in zip(batch, mask)]


def _pooled(steps: Steps, item: Item) -> Vector:
    terms, share = _terms(steps, item)
    return scale(steps.average(terms), share) if terms else [math.nan] * len(item.vectors[0])


def _terms(steps: Steps, item: Item) -> tuple[Matrix, float]:
    """The rows to average, and the factor by which a guard or a wrong count changes their mean."""
    tokens = steps.summed(item)
    count = steps.count(item) if steps.count else len(tokens)
    if steps.normalise.tokens:
        tokens = [unit(v) if any(v) else v for v in tokens]
    return steps.pooling(tokens) if tokens else [], divide(len(tokens), steps.guard(count))
