"""What a model says that the answer to a case should be."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from vsem_ref.oracle.definition.precision import Tolerance


class Undefined(frozenset[str]):
    """Stands for a number that has no value, and holds the kinds of answer that may."""


NO_VALUE = Undefined({"zero", "nan"})
NO_LOGARITHM = Undefined({"zero", "nan", "-inf"})


class Sparse(dict[object, object]):
    """A mapping in which an absent key means 0, or an empty row."""


class Mismatch(Exception):
    """Says where and how an answer is wrong."""


class WrongShape(Mismatch):
    """The answer is not even laid out as the op's result is."""


class Property(NamedTuple):
    """For a case with many right answers: what they all satisfy."""

    verify: Callable[[object, Tolerance], None]  # raises a Mismatch
    # The same as data, for `vsem cases`. spec/protocol.md defines each `rule` and its fields.
    bounds: Callable[[Tolerance], Mapping[str, object]]


ANY_ANSWER = Property(lambda answer, tolerance: None, lambda tolerance: {"rule": "anything"})


class Expected(NamedTuple):
    value: object  # lists, dicts, strings and numbers
    # The roundings allowed, each weighted by the size of what is rounded. It is one number, or a
    # list or a mapping with an entry for each part of the value.
    slack: object = 0.0
    holds: Property | None = None  # If it is given, `value` is only an example.
    undefined: bool = False  # The value holds an `Undefined`, so an error is a fair answer too.
    refusable: bool = False  # The input is so degenerate that an error is a fair answer.
    terms: int = 0  # the length of the longest sum whose roundings `slack` counts, if that is long
