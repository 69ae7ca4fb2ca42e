"""What an experiment has to work with: the running implementation, and the right answers."""

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from vsem_ref.oracle.definition.cases import Args, Trial
from vsem_ref.oracle.definition.conventions import Conventions
from vsem_ref.oracle.definition.faults import Kind


class Lab(Protocol):
    @property
    def conventions(self) -> Conventions:
        """Those that fit the implementation best."""

    @property
    def kind(self) -> Kind:
        """That of the finding under study."""

    @property
    def failed(self) -> Sequence[Trial]:
        """Its trials, the smallest first."""

    def ask(self, args: Args) -> Trial:
        """Its answer, which may be a NoResult.

        The trial holds the arguments that were really sent. They differ where the code lacks a
        parameter, or takes only a narrow type.
        """

    def right(self, trial: Trial) -> object:
        """The right answer to a trial's case, under those conventions."""

    def is_right(self, trial: Trial) -> bool:
        """Whether a trial's answer is right, within the tolerance."""

    def fresh(self, count: int) -> list[Args]:
        """Plain, small arguments that have not been asked yet. There may be fewer."""


# An experiment yields sentences on what it measured, and only those that fresh inputs confirm.
# It may end by raising a Mismatch, as the readers of `values` do on an answer that is of no use.
Experiment = Callable[[Lab], Iterable[str]]
