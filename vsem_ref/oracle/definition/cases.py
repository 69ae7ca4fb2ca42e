"""The questions that an implementation is asked, and its answers to them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from vsem_ref.oracle.definition.values import bulk

Args = dict[str, Any]  # an op's arguments by name, as JSON holds them
Values = Sequence[object]  # the same in order, without their names
Builder = Callable[[Random, int], Values]  # makes arguments of a given size


class Case(NamedTuple):
    id: str
    purpose: str  # what it is there to catch
    args: Args
    large: bool = False  # It is given minutes, and `--quick` leaves it out.
    listed: bool = True  # `--case` can find it again by its id.
    as_given: bool = False  # It is a user's own, and is changed no more than it has to be.


class Group(NamedTuple):
    """Chosen cases with one purpose. Their ids are the name and a number from 1."""

    name: str
    purpose: str
    inputs: Iterable[Values]  # For a large group, a generator: `--quick` then never builds it.
    large: bool = False


class Axis(NamedTuple):
    """One way in which an op's input can grow, while all else stays small.

    Its cases do not depend on the seed, so a fault at some size is caught on every run or on none.
    """

    name: str  # It must read well after a number: "dimensions", "rows".
    measure: Callable[[Args], int]
    build: Builder  # It must make any size from the first of `sizes` to the last.
    sizes: Sequence[int]  # those that every check asks, in ascending order
    small: int = 16  # A fault that shows only past this size is of the kind `size`.
    family: str = ""  # tells apart two builders for one axis, such as "sparse"
    reach: int = (
        0  # Where a group has a case past the last size, a bisection may go as far as this.
    )

    def can_build(self, size: int) -> bool:
        return self.sizes[0] <= size <= max(self.sizes[-1], self.reach)

    @property
    def id(self) -> str:
        return "-".join([*self.family.split(), *self.name.split()])


class Loss(StrEnum):
    """The ways in which a question can go without a result."""

    ERROR = "error"
    UNSUPPORTED = "unsupported"
    CRASH = "crash"
    HANG = "hang"


class NoResult(NamedTuple):
    kind: Loss
    message: str
    last_words: str = ""  # the end of standard error, after a crash


@dataclass(frozen=True, eq=False)
class Trial:
    """A case and its answer. A case that is asked twice makes two trials."""

    case: Case
    answer: object  # a result as JSON holds it, or a NoResult
    changed: Sequence[str] = ()  # the arguments that the call wrote to

    @property
    def loss(self) -> Loss | None:
        return self.answer.kind if isinstance(self.answer, NoResult) else None

    @cached_property
    def size(self) -> int:
        """How many numbers and words it holds, and so about what it costs to judge."""
        return bulk(self.case.args) + bulk(self.answer)


def by_size(trials: Iterable[Trial]) -> list[Trial]:
    return sorted(trials, key=lambda trial: trial.size)


def spread(trials: Sequence[Trial], most: int) -> list[Trial]:
    """Up to so many of them, evenly spaced, starting with the first."""
    if len(trials) <= most:
        return list(trials)
    return [trials[i * len(trials) // most] for i in range(most)]
