"""What the engine needs to know about an op: its cases, model, conventions and known faults.

A *model* is the op's formula with its steps as keyword parameters, and a bound on its rounding
error. A convention chooses one step. A fault replaces some, so it combines with any convention.
"""

import inspect
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from vsem_ref.oracle.compare import UNITS, Expected

Args = dict[str, Any]
Conventions = dict[str, Any]
Steps = Mapping[str, Any]
UNDEFINED_ANSWERS = ("zero", "nan", "-inf", "error")


class Case(NamedTuple):
    id: str
    purpose: str  # what it is there to catch
    args: Args
    heavy: bool = False  # so large that an implementation is asked only if it has been quick


class Group(NamedTuple):
    """Fixed cases with one purpose."""

    name: str
    purpose: str
    inputs: Iterable[Sequence[Any]]  # each holds the op's arguments, in order
    heavy: bool = False


class Choice(NamedTuple):
    """One convention. Each option has its meaning and its step; the first is the default."""

    options: Mapping[Any, tuple[str, Any]]
    only_if: Callable[[Conventions], bool] = lambda conventions: True
    most: float | None = None  # If set, any number up to this is an option, and is its own step.
    slight: bool = False  # Its effect is within float32's rounding, so it is searched last.


class Fault(NamedTuple):
    """A known mistake. Each variant replaces steps of the model, or has these keys:

    before   args → the args that the faulty code in effect works on
    undo     (args, answer) → the answer with the mistake taken out; raises if it is not there
    margin   an absolute error to allow, and `unit`, a coarser unit of rounding
    """

    name: str
    mistake: str
    fix: str
    variants: Sequence[Steps]


def fault(name: str, mistake: str, fix: str, *variants: Steps, **steps: Any) -> Fault:
    return Fault(name, mistake, fix, variants or [steps])


class Assessment(NamedTuple):
    """What a statistical op makes of one answer."""

    verdict: str
    message: str
    fault: Fault | None = None


@dataclass(frozen=True)
class Op:
    reference: Callable[..., Any]
    model: Callable[..., Expected]
    fixed: Callable[[], Iterable[Group]]
    draw: Callable[[Random, int], Sequence[Any]]  # random arguments of about a given size
    faults: Sequence[Fault]
    conventions: Mapping[str, Choice] = field(default_factory=dict)
    libraries: Mapping[str, Conventions] = field(default_factory=dict)  # their defaults
    sizes: Mapping[int, int] = field(default_factory=lambda: {3: 30, 8: 20, 40: 4})  # size → cases
    ordinary: Callable[..., bool] = lambda **args: True  # whether verdicts may rest on an input
    has_undefined: bool = False
    traits: Callable[..., dict[str, bool]] = lambda **args: {}  # that only this op's inputs have
    remark: Callable[[list[Any]], str] = lambda answers: ""  # on answers that are right
    # A statistical op assesses an answer in place of comparing it, and may ask for another.
    assess: Callable[[Args, Any, Callable[[Args], Any]], Assessment] | None = None

    @property
    def name(self) -> str:
        return self.reference.__name__

    @cached_property
    def parameters(self) -> list[str]:
        found = inspect.signature(self.model).parameters.values()
        return [p.name for p in found if p.kind is p.POSITIONAL_OR_KEYWORD]

    def args(self, values: Sequence[Any]) -> Args:
        return dict(zip(self.parameters, values, strict=True))

    def cases(self, seed: int) -> list[Case]:
        """The worked examples, the fixed cases, and then those that depend on the seed."""
        cases = [
            Case(f"spec-{x['id']}", f"a worked example: {x['title']}", x["args"])
            for x in _examples()
            if x["function"].endswith(f".{self.name}") and list(x["args"]) == self.parameters
        ]
        cases = [case for case in cases if self.ordinary(**case.args)]
        for name, purpose, inputs, heavy in self.fixed():
            cases += [
                Case(f"{name}-{i}", purpose, self.args(values), heavy)
                for i, values in enumerate(inputs, 1)
            ]
        for size, count in self.sizes.items():
            random = Random(f"{self.name} {size} {seed}")
            for i in range(1, count + 1):
                while not self.ordinary(**(args := self.args(self.draw(random, size)))):
                    pass
                purpose = f"seeded input of size {size}: what the chosen cases did not foresee"
                cases.append(Case(f"random{size}-{i}", purpose, args))
        return cases

    def accepts(self, args: Any) -> bool:
        """Whether some arguments are well formed, defined and in the ordinary range."""
        try:
            self.reference(**args)
            return args.keys() == set(self.parameters) and self.ordinary(**args)
        except (TypeError, ValueError, ArithmeticError, LookupError, AttributeError):
            return False

    def parse(self, text: str) -> Args:
        """Arguments that a user typed as JSON, or a ValueError that says what is wrong."""
        try:
            args = json.loads(text)
            if not isinstance(args, dict) or args.keys() != set(self.parameters):
                raise ValueError(f"it needs an object with {', '.join(self.parameters)}")
            if not self.assess:
                self.reference(**args)
        except (ValueError, TypeError, AttributeError, RecursionError) as error:
            raise ValueError(f"bad arguments for {self.name}: {error}") from None
        return args

    def defaults(self) -> Conventions:
        chosen = {key: next(iter(choice.options)) for key, choice in self.conventions.items()}
        if self.has_undefined:
            chosen["undefined"] = "any"
        return chosen | {"precision": "float64"}

    def steps(self, conventions: Conventions) -> dict[str, Any]:
        return {
            key: conventions[key] if choice.most else choice.options[conventions[key]][1]
            for key, choice in self.conventions.items()
        }

    def in_force(self, conventions: Conventions) -> Conventions:
        """Without those that the others make pointless, such as the base of no logarithm."""
        idle = [key for key, choice in self.conventions.items() if not choice.only_if(conventions)]
        return {key: value for key, value in conventions.items() if key not in idle}

    def checked(self, conventions: Any, where: str) -> Conventions:
        """Conventions as a user wrote them, or a ValueError that lists the right ones."""
        if not isinstance(conventions, Mapping):
            raise ValueError(f"{where}: {self.name} needs a table of conventions")
        return {key: self._option(key, value, where) for key, value in conventions.items()}

    def _option(self, key: str, value: Any, where: str) -> Any:
        if key not in self.defaults():
            known = ", ".join(self.defaults())
            raise ValueError(f"{where}: {self.name} has no convention {key!r}; it has {known}")
        word = str(value).lower()
        if key == "undefined":
            names, most = ["any", *UNDEFINED_ANSWERS], None
            if set(word.split("+")) <= set(UNDEFINED_ANSWERS):
                return word
        elif key == "precision":
            names, most = list(UNITS), 1.0
        else:
            most = self.conventions[key].most
            names = [] if most else list(self.conventions[key].options)
        if most and type(value) in (int, float) and 0 < value <= most:
            return value
        for name in names:
            if word == str(name) or (value == name and not isinstance(value, bool)):
                return name
        allowed = [*map(str, names), *([f"a number above 0 and up to {most:g}"] if most else [])]
        raise ValueError(
            f"{where}: {self.name}.{key} cannot be {value!r}; use {', '.join(allowed)}"
        )


@cache
def _examples() -> list[dict[str, Any]]:
    package = Path(__file__).parent.parent  # A wheel holds a copy of the checkout's spec/examples.
    files = [*package.glob("examples/*.json")] or [*package.parent.glob("spec/examples/*.json")]
    return [
        x | {"id": f"{f.stem}-{x['id']}"} for f in sorted(files) for x in json.loads(f.read_bytes())
    ]
