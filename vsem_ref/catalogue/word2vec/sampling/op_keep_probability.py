"""keep_probability."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from random import Random

from vsem_ref.catalogue.shared.arithmetic import divide
from vsem_ref.catalogue.shared.faults import LOST_DIGITS
from vsem_ref.catalogue.word2vec.sampling import vocabularies
from vsem_ref.formulas.pmi import smoothed
from vsem_ref.formulas.training import keep_probability, uncapped_chance
from vsem_ref.formulas.vectors import Vector, dot
from vsem_ref.oracle.definition import (
    Args,
    Choice,
    Conventions,
    Expected,
    Fault,
    Group,
    Op,
    Option,
    Record,
    Undefined,
    Values,
    Variant,
)
from vsem_ref.oracle.definition.values import finite

FORMULA = Choice[Callable[[float], float]](
    "formula",
    {
        "code": Option("√(t/f) + t/f, as in word2vec.c", uncapped_chance),
        "paper": Option("√(t/f), as in the word2vec paper", math.sqrt),
    },
)
CAP = Choice(
    "cap",
    {
        "one": Option("a chance lies between 0 and 1", 1.0),
        "none": Option(
            "it may lie beyond, to be compared with a random number as in word2vec.c and fastText",
            math.inf,
            was=["not-capped"],
        ),
    },
)
RESULT = Choice(
    "result",
    {
        "keep": Option("the chance of keeping a token", False),
        "discard": Option(
            "that of dropping it, as in the word2vec paper", True, was=["discard-probability"]
        ),
    },
)
# A word that never occurs has no token to keep. The reference answers 1, and t/f is infinite.
UNSEEN = Undefined({"one", "zero", "nan", "inf", "-inf"})


@dataclass(frozen=True)
class Steps(Record):
    formula: Callable[[float], float] = uncapped_chance  # from t/f
    cap: float = 1.0
    discards: bool = False
    ratio: Callable[[float, float], float] = divide  # from t and f


def steps(chosen: Conventions) -> Steps:
    return Steps(FORMULA.of(chosen), CAP.of(chosen), RESULT.of(chosen))


def variant(steps: Steps, counts: Vector, threshold: float) -> list[float]:
    ratios = [steps.ratio(threshold, frequency) for frequency in smoothed(counts, alpha=1)]
    chances = [min(steps.formula(ratio), steps.cap) for ratio in ratios]
    return [1 - chance for chance in chances] if steps.discards else chances


def model(
    steps: Steps, formula: Callable[[Vector, float], list[float]], counts: Vector, threshold: float
) -> Expected:
    chances = formula(counts, threshold)
    roundings = len(counts) + 8  # Those of the sum of the counts, and of a few steps after it.
    slack = [roundings * max(1, abs(chance)) for chance in chances]
    value = [chance if count else UNSEEN for chance, count in zip(chances, counts)]
    return Expected(value, slack, terms=len(counts), undefined=0 in counts)


def groups() -> Iterator[Group]:
    plain = [[4, 1, 5], [1], [1000, 1], [10**9] * 3 + [7]]
    yield Group("plain", "the formula and its cap", product(plain, (0.1, 1e-3, 1e-5)))
    yield Group("zero", "a word that never occurs", product([[0, 2], [7, 0, 1]], (0.1, 1e-3)))


def draw(random: Random, size: int) -> Values:
    return vocabularies.draw(random, size, least=1), (0.1, 0.01, 1e-3, 1e-5)[random.randint(0, 3)]


def ordinary(counts: Vector, threshold: float) -> bool:
    return bool(counts) and min(counts) >= 1 and 1e-6 <= threshold < 1


def _share_kept(results: Sequence[object]) -> float:
    counts = vocabularies.realistic()
    chances = [max(0, min(chance, 1)) for chance in finite(list(results))]
    return dot(counts, chances) / sum(counts)


def cost(before: Sequence[object], after: Sequence[object]) -> str:
    old, new = _share_kept(before), _share_kept(after)
    if math.isclose(old, new):
        return "the same tokens are kept"
    return f"read as the chance of keeping, it keeps {new:.0%} of the tokens and not {old:.0%}"


def _measured_against(total: Callable[[Vector], float]) -> Variant[Steps]:
    """Another total is the same as another threshold."""

    def before(args: Args) -> Args:
        counts = args["counts"]
        return args | {"threshold": args["threshold"] * total(counts) / sum(counts)}

    return Variant(before=before)


FAULTS: list[Fault[Steps]] = [
    Fault(
        "wrong-total",
        "Frequency is not measured against the number of tokens.",
        "f is the count over the sum of all counts.",
        _measured_against(len),
        _measured_against(max),
        _measured_against(lambda counts: 1),
    ),
    Fault(
        "ratio-inverted",
        "It uses f/t where t/f belongs.",
        "Frequent words must get the low chances.",
        Steps(ratio=lambda threshold, frequency: frequency / threshold),
    ),
    *LOST_DIGITS,
]

OP = Op(
    reference=keep_probability,
    parameters=["counts", "threshold"],
    groups=groups,
    axes=[vocabularies.axis(1e-3)],
    draw=draw,
    ordinary=ordinary,
    edge=vocabularies.edge,
    realistic=lambda: [(vocabularies.realistic(), 1e-3)],
    cost=cost,
    conventions=[FORMULA, CAP, RESULT],
    libraries={"the word2vec paper": {"formula": "paper", "cap": "none", "result": "discard"}},
    steps=steps,
    variant=variant,
    model=model,
    faults=FAULTS,
)
