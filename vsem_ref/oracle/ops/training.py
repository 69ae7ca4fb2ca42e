"""sgns_train. Whatever its random numbers, a right trainer ends at Levy and Goldberg's optimum.

At the optimum, w·c = ln(times the pair is a positive / times it is a negative). Each wrong setting
has an optimum of its own, so the nearest one says which setting the result looks like.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import chain
from random import Random
from typing import Any

from vsem_ref.formulas import training
from vsem_ref.formulas.counts import Document, cooccurrence
from vsem_ref.formulas.levy_goldberg import sgns_optimum
from vsem_ref.formulas.sgns import noise_distribution
from vsem_ref.formulas.vectors import dot, norm
from vsem_ref.oracle.compare import Expected, Mismatch, fields, numbers
from vsem_ref.oracle.op import Args, Assessment, Group, Op, fault
from vsem_ref.oracle.ops.common import Step

Dots = Mapping[tuple[str, str], float]
CLOSE = 0.09  # spec/trainers.md has the distances that sound and faulty trainers reach.
WORDS = ["apricot", "jam", "sugar", "pie", "matrix", "data", "vector", "rank"]
RARE = [["apricot", "jam", "apricot", "pie"]]  # Too short to settle: only its words are checked.

# What becomes of a negative that equals the positive or the target. All of these are sound.
CLASHES: dict[str, Step] = {
    "counts": lambda noise, w, positive, c: noise[c],
    "is skipped": lambda noise, w, positive, c: noise[c] * (c != positive),
    "is redrawn": lambda noise, w, positive, c: noise[c] * (c != positive) / (1 - noise[positive]),
    "is redrawn, as is the target": lambda noise, w, positive, c: (
        noise[c] * (c != positive) / (1 - noise[positive] - noise[w] * (w != positive))
    ),
    "counts, but the target is redrawn": lambda noise, w, positive, c: noise[c] / (1 - noise[w]),
}


@cache
def corpus() -> list[list[str]]:
    """Words of unequal frequency that tend to follow in a ring, so that each distance has its own
    pairs. No word is in its own window: trainers differ on whether it can be its own negative."""
    random, sentences = Random(1), []
    for _ in range(30):
        sentence = [0, 1]
        while len(sentence) < 40:
            pull = [
                (8 if i == (sentence[-1] + 1) % 8 else 1) * (6, 1, 4, 0.5, 2, 0.6, 3, 0.4)[i]
                for i in range(8)
            ]
            sentence += random.choices(
                range(8), [p * (i not in sentence[-2:]) for i, p in enumerate(pull)]
            )
        sentences.append([WORDS[i] for i in sentence])
    return sentences


def optima(
    sentences: list[Document],
    window: int,
    negatives: float,
    alpha: float,
    *,
    count: Step = cooccurrence,
    swapped: bool = False,
    **unused: Any,
) -> Iterator[tuple[str, Dots]]:
    """The dot products at which a trainer settles, for each way to treat a clash."""
    table, tokens = count(sentences, window), Counter(chain(*sentences))
    noise = dict(
        zip(
            tokens,
            noise_distribution(list(tokens.values()), alpha)
            if alpha
            else [1 / len(tokens)] * len(tokens),
        )
    )
    for name, share in CLASHES.items():
        yield (
            name,
            {
                (c, w) if swapped else (w, c): math.log(
                    n
                    / negatives
                    / max(1e-9, sum(m * share(noise, w, p, c) for p, m in row.items()))
                )
                for w, row in table.items()
                for c, n in row.items()
            },
        )


def model(
    sentences: list[Document],
    dimension: int,
    window: int,
    negatives: int,
    alpha: float,
    epochs: int,
    rate: float,
    seed: int,
) -> Expected:
    return Expected(sgns_optimum(sentences, window, negatives, alpha))


def assess(args: Args, answer: Any, again: Step) -> Assessment:
    table = cooccurrence(args["sentences"], args["window"])
    weights = {(w, c): n for w, row in table.items() for c, n in row.items()}

    def distance(first: Dots, second: Dots) -> float:
        """The root mean square over the corpus's pairs. A pair never trained sinks far below 0."""
        gaps = (
            n * (max(first.get(pair, -4), -4) - max(second.get(pair, -4), -4)) ** 2
            for pair, n in weights.items()
        )
        return math.sqrt(math.fsum(gaps) / sum(weights.values()))

    def spread(dots: Dots) -> float:
        """How much the dot products of one context differ. Training learns this last."""
        centres = {
            c: dot(row.values(), [dots[w, c] for w in row]) / sum(row.values())
            for c, row in table.items()
        }
        return distance(dots, {(w, c): centres[c] for w, c in weights})

    sound = dict(optima(**args))
    runs: list[Dots] = []
    for _ in "first", "longer":  # A doubtful fit gets a second run, three times as long.
        try:
            runs.append(
                dots := _dots(
                    args,
                    again(args | {"epochs": 3 * args["epochs"], "seed": args["seed"] + 1})
                    if runs
                    else answer,
                )
            )
        except Mismatch as mismatch:
            return Assessment(
                "untested" if runs else "faulty", f"Training gave no usable vectors: {mismatch}."
            )
        if args["sentences"] == RARE:
            return Assessment("conforms", "Every word has its vectors.")
        away, clash = min((distance(dots, optimum), clash) for clash, optimum in sound.items())
        near, setting, cause = min(
            (distance(dots, optimum), variant["setting"], cause)
            for cause in FAULTS
            for variant in cause.variants
            for _, optimum in optima(**(args | variant["changes"](**args)))
        )
        where = f"The dot products are {away:.3f} from the optimum (up to {CLOSE} passes)"
        if away <= min(CLOSE, 2 * near):
            return Assessment("conforms", f"{where}, if a negative equal to the positive {clash}.")
        settled = len(runs) == 2 and distance(*runs) < away / 2
        if near < away / 2 and (near <= CLOSE or (settled and near <= 2 * CLOSE)):
            return Assessment(
                "faulty", f"{cause.mistake} {where}, and {near:.3f} from that for {setting}.", cause
            )
    if (
        settled
        and away > 2 * CLOSE
        and (spread(dots) > 0.8 * spread(sound["counts"]) or not any(dots.values()))
    ):
        return Assessment(
            "faulty", f"{where}. A run three times as long settles at the same wrong place."
        )
    return Assessment(
        "untested",
        f"Not converged. {where}, even after three times the epochs."
        " Is the rate used as given, and lowered to 0?",
    )


def _dots(args: Args, answer: Any) -> Dots:
    words = list(dict.fromkeys(chain(*args["sentences"])))
    inputs, outputs = (
        [
            numbers(v, args["dimension"], f"{side}[{w!r}]")
            for w, v in zip(words, fields(found, words, side))
        ]
        for side, found in zip(training.Model._fields, fields(answer, training.Model._fields))
    )
    if max(map(norm, inputs + outputs)) > 1e30:
        raise Mismatch("they have grown beyond 1e30")
    return {(w, c): dot(v, u) for w, v in zip(words, inputs) for c, u in zip(words, outputs)}


def draw(random: Random, size: int) -> list[Any]:
    """Two questions, so that a constant in place of an argument shows in one of them."""
    window, negatives, alpha, epochs = (2, 2, 0.75, 40) if size == 12 else (1, 1, 0.5, 90)
    return [corpus(), size, window, negatives, alpha, epochs, 0.025, random.randint(1, 10**6)]


def _like(setting: str, changes: Step) -> dict[str, Any]:
    return {"setting": setting, "changes": changes}


def _fixed(setting: str, **changes: Any) -> dict[str, Any]:
    return _like(setting, lambda **args: changes)


def _dynamic(sentences: list[Document], window: int) -> Any:
    tables = [cooccurrence(sentences, radius) for radius in range(1, window + 1)]
    return {w: sum((Counter(table.get(w)) for table in tables), Counter[str]()) for w in tables[-1]}


def _one_sided(step: int) -> Step:
    def count(sentences: list[Document], window: int) -> Any:
        seen = Counter(
            pair
            for s in sentences
            for d in range(1, window + 1)
            for pair in zip(s[::step], s[::step][d:])
        )
        return {w: {c: n for (v, c), n in seen.items() if v == w} for w, _ in seen}

    return count


def _subsampled(threshold: float) -> Step:
    def count(sentences: list[Document], window: int) -> Any:
        tokens, random = Counter(chain(*sentences)), Random(0)
        keep = dict(zip(tokens, training.keep_probability(list(tokens.values()), threshold)))
        return cooccurrence(
            [[w for w in s if random.random() < keep[w]] for s in sentences * 100], window
        )

    return count


FAULTS = [
    fault(
        "wrong-noise-exponent",
        "Negatives are drawn with another exponent than α.",
        "Draw them in proportion to count^α.",
        _fixed("uniform noise (α = 0)", alpha=0),
        *(_fixed(f"α = {a}", alpha=a) for a in (0.25, 0.5, 0.75, 1)),
    ),
    fault(
        "wrong-number-of-negatives",
        "Each pair gets another number of negatives than was asked for.",
        "Draw `negatives` of them for every pair.",
        _like("twice the negatives", lambda negatives, **args: {"negatives": 2 * negatives}),
        _like(
            "one set of negatives for a whole window",
            lambda negatives, window, **args: {"negatives": negatives / 2 / window},
        ),
        *(_fixed(f"negatives = {k}", negatives=k) for k in (1, 2, 3, 5, 10)),
    ),
    fault(
        "wrong-window",
        "The window is another size than was asked for.",
        "Pair each word with all within ±window.",
        *(_fixed(f"a window of {n}", window=n) for n in (1, 2, 3, 4, 5)),
    ),
    fault(
        "dynamic-window",
        "The window is drawn afresh at each position, so far words count less.",
        "Use the whole window, as gensim does with shrink_windows=False.",
        _fixed("a dynamic window", count=_dynamic),
    ),
    fault(
        "one-sided-window",
        "Contexts come from one side only.",
        "Take them from both.",
        _fixed("right contexts only", count=_one_sided(1)),
        _fixed("left contexts only", count=_one_sided(-1)),
    ),
    fault(
        "subsampling",
        "Frequent words are subsampled.",
        "Keep every token, as gensim does with sample=0.",
        *(_fixed(f"subsampling at {t}", count=_subsampled(t)) for t in (1e-3, 1e-2, 0.05)),
    ),
    fault(
        "matrices-swapped",
        "The two matrices are returned in each other's place.",
        "`inputs` holds the targets, and `outputs` the contexts.",
        _fixed("swapped matrices", swapped=True),
    ),
]

SGNS_TRAIN = Op(
    training.sgns_train,
    model,
    fixed=lambda: [
        Group("rare", "words seen only once, and a seed of 0", [(RARE, 4, 1, 1, 0.75, 1, 0.025, 0)])
    ],
    draw=draw,
    faults=FAULTS,
    sizes={12: 1, 16: 1},
    assess=assess,
)
