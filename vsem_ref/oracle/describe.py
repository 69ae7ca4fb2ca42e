"""When no known fault fits: what do the failing cases have in common?"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from vsem_ref.oracle.compare import Mismatch, finite, leaves, wrong_cells
from vsem_ref.oracle.identify import LARGE
from vsem_ref.oracle.op import Args, Op
from vsem_ref.oracle.theory import NoResult, Theory, Trial

SAMPLE = 60  # failing cases whose numbers are studied


def when(op: Op, failed: Sequence[Trial], passed: Sequence[Trial]) -> str:
    """A sentence on the inputs that fail, if some trait sets them apart."""
    if len(failed) > 30 * len(passed):
        return f"{'Nearly every' if passed else 'Every'} case fails."
    if sum(trial.size for trial in [*failed, *passed]) > LARGE:  # an audit: too much to study
        return ""
    bad, good = ([_traits(op, trial.case.args) for trial in group] for group in (failed, passed))
    ideas = []  # each with the number of passing cases that it wrongly takes in
    for trait, first in bad[0].items():
        if not all(trait in traits for traits in bad):
            continue
        others = [traits[trait] for traits in good if trait in traits]
        if first is True:
            ideas.append((len(others), 0, trait))
            continue
        low, high = min(t[trait] for t in bad), max(t[trait] for t in bad)
        if below := [x for x in others if x < low]:
            limit = f"{_figure(low)} or more (right at {_figure(max(below))})"
            ideas.append((len(others) - len(below), 1, f"{trait} is {limit}"))
        if above := [x for x in others if x > high]:
            limit = f"{_figure(high)} or less (right at {_figure(min(above))})"
            ideas.append((len(others) - len(above), 1, f"{trait} is {limit}"))
    strays, is_limit, idea = min(ideas, default=(len(good), 0, ""))
    share = strays / len(good)  # A limit is fitted to the failures, so it needs more support.
    telling = share < (0.2 if is_limit else 0.5) and share ** len(bad) < 0.01
    return f"It fails only when {idea}." if telling else ""


def how(theory: Theory, failed: Sequence[Trial]) -> str:
    """A sentence on the way in which the answers are wrong, if there is a pattern."""
    failed = [trial for trial in failed if not isinstance(trial.answer, NoResult)]
    cells = list(_wrong_numbers(theory, (failed := failed[:: len(failed) // SAMPLE + 1])))
    pairs = [(x, y) for x, y, _ in cells if len(finite([x, y])) == 2]
    if cells and all(y is None or y != y for _, y, _ in cells):
        return "The wrong values are all NaN."
    if len(pairs) == len(cells) and len(set(pairs)) > 2:
        if len({y for _, y in pairs}) == 1:
            return f"The wrong values are all {pairs[0][1]:.6g}."
        if all(x for x, _ in pairs) and _constant(ratios := [y / x for x, y in pairs]):
            times = {"2": "twice", "0.5": "half"}.get(ratio := f"{ratios[0]:.5g}", f"{ratio} times")
            if ratio != "1":
                return f"A wrong value is always exactly {times} the right one."
        if _constant(gaps := [y - x for x, y in pairs]):
            return f"A wrong value is always the right one {gaps[0]:+.6g}."
    for power in range(-9, -1):
        if len(failed) > 3 and not any(map(theory.but(precision=10.0**power).objection, failed)):
            return (
                f"Every error is within 1e{power} of the result's scale. If that is by design,"
                f" as in an iteration that stops early, declare precision = 1e{power}."
            )
    if len(cells) > 2 and len(places := {place for _, _, place in cells}) == 1 and all(places):
        return f"Only the {places.pop()} value of a row is wrong."
    if len(pairs) == len(cells) > 9 and len(sides := {y > x for x, y in pairs}) == 1:
        return f"The wrong values are always too {'high' if sides.pop() else 'low'}."
    return ""


def _wrong_numbers(theory: Theory, failed: Sequence[Trial]) -> Iterator[tuple[Any, Any, str]]:
    for trial in failed:
        expected = theory.expect(trial.case)
        if expected is None or expected.verify or expected.undefined:
            continue
        try:
            for row, i in wrong_cells(expected, trial.answer, theory.tolerance):
                ends = (
                    {0: "first", len(row.keys) - 1: "last"}
                    if isinstance(row.keys, range) and i + len(row.keys) > 1
                    else {}
                )
                yield row.expected[i], row.actual[i], ends.get(i, "")
        except Mismatch:
            continue


def _traits(op: Op, args: Args) -> dict[str, Any]:
    """Facts about some arguments: True for one that holds, or a measure."""
    traits: dict[str, Any] = op.traits(**args)
    traits["the largest number"] = max(map(abs, finite(args)), default=0)
    lists = {name: value for name, value in args.items() if isinstance(value, list | dict)}
    for name, value in args.items():
        if type(value) in (int, float):
            traits[name] = value
            traits[f"{name} is not 1"] = value != 1
            for other, items in lists.items():
                traits[f"{name} is among {other}"] = isinstance(items, list) and value in items
    for name, value in lists.items():
        parts = list(value.values()) if isinstance(value, dict) else value
        inner = [part for part in parts if isinstance(part, list)]
        numbers, words = finite(value), Counter(x for x in leaves(value) if isinstance(x, str))
        traits[f"the length of {name}"] = len(parts)
        traits[f"the length of {name} is odd"] = len(parts) % 2 == 1
        traits[f"{name} is empty"] = not parts
        traits[f"{name} repeats an entry"] = len(set(map(str, parts))) < len(parts)
        traits |= {f"{name} holds the token {word!r}": True for word in words}
        if inner:
            width = max(map(len, inner))
            traits[f"the longest row of {name}"] = width
            traits[f"{name} holds an empty list"] = not all(inner)
        if inner and numbers:
            traits[f"{name} is wide (more columns than rows)"] = width > len(inner)
            traits[f"{name} is tall (more rows than columns)"] = width < len(inner)
            traits[f"{name} is square"] = width == len(inner)
            traits[f"{name} is not square"] = width != len(inner)
            traits[f"{name} has a row of zeros"] = not all(map(any, inner))
            traits[f"{name} has a column of zeros"] = not all(map(any, zip(*inner)))
        if words:
            most = max(
                max(Counter(map(str, part)).values(), default=0) for part in inner or [parts]
            )
            traits[f"the highest count of a token in {name}"] = most
            traits[f"the number of different tokens in {name}"] = len(words)
        if numbers:
            traits[f"the largest number in {name}"] = max(map(abs, numbers))
            traits[f"{name} holds a negative number"] = min(numbers) < 0
            traits[f"{name} holds a 0"] = 0 in numbers
            traits[f"{name} holds only integers"] = all(type(x) is int for x in numbers)
            traits[f"{name} holds a fraction"] = any(x % 1 for x in numbers)
    return {trait: value for trait, value in traits.items() if value is not False}


def _constant(values: Sequence[float]) -> bool:
    return math.isclose(min(values), max(values), rel_tol=1e-5)


def _figure(x: float) -> str:
    return f"{x:,}" if isinstance(x, int) else f"{x:.3g}"
