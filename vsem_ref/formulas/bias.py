"""Bias in vectors: find its direction, measure it, remove it, and look for what is left.

Every function scales the vectors that it is given to length 1 first.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from random import Random

from vsem_ref.formulas import checks
from vsem_ref.formulas.classifiers import logistic, logistic_regression
from vsem_ref.formulas.svd import svd
from vsem_ref.formulas.vectors import (
    Embedding,
    Matrix,
    Vector,
    add,
    cosine,
    dot,
    mean,
    norm,
    reject,
    scale,
    unit,
)

# In the supervised probe, a word at a right angle to another is e⁻⁴ like it, which is 2%. So only
# the words around it have a say.
SHARPNESS = 2
# The probe needs only the side of ½ on which a probability falls, so its fit may stop early.
PROBE_TOLERANCE = 1e-5


def bias_direction(pairs: Sequence[Matrix]) -> list[float]:
    """The first principal component of pairs such as (she, he), each centred on its own mean.

    A centred pair is ±(a − b)/2, so the differences have the same component. It points to the
    side of the first members.

    >>> [round(x, 12) + 0 for x in bias_direction([[[3, 4], [-3, 4]]])]
    [1.0, 0.0]
    """
    checks.sequence("pairs", pairs, "pairs of vectors")
    members = [_units(f"pairs[{i}]", pair) for i, pair in enumerate(pairs)]
    if any(len(pair) != 2 for pair in members):
        raise ValueError("each of the pairs must hold two vectors")
    differences = checks.points("pairs", [add(a, b, -1) for a, b in members])
    _, (size,), (direction,) = svd(differences, k=1)
    if size < 1e-15:
        raise ValueError("the members of each pair have the same direction")
    return direction if dot(direction, mean(differences)) >= 0 else scale(direction, -1)


def neutralise(vector: Vector, direction: Vector) -> list[float]:
    """w − (w·g)g, scaled back to length 1.

    >>> neutralise([3, 4], direction=[1, 0])
    [0.0, 1.0]
    """
    w, g = _units("vector and direction", [vector, direction])
    rest = reject(reject(w, g), g)  # The second pass removes the rounding error of the first.
    if norm(rest) < 1e-15:
        raise ValueError("the vector lies along the direction: nothing is left of it")
    return unit(rest)


def equalise(a: Vector, b: Vector, direction: Vector) -> list[list[float]]:
    """ν ± √(1 − ‖ν‖²)·g, where ν is the pair's mean without its g part. Each keeps its side.

    >>> [[round(x, 3) for x in v] for v in equalise([0.6, 0.8], [0, 1], direction=[1, 0])]
    [[0.436, 0.9], [-0.436, 0.9]]
    """
    a, b, g = _units("a, b and direction", [a, b, direction])
    middle, half = mean([a, b]), scale(add(a, b, -1), 0.5)
    height = math.hypot(dot(middle, g), *half)  # √(1 − ‖ν‖²), without the cancellation
    side = height if dot(half, g) >= 0 else -height
    return [add(reject(middle, g), g, side), add(reject(middle, g), g, -side)]


def debias(
    vectors: Embedding,
    direction: Vector,
    keep: Collection[str] = (),
    pairs: Sequence[Sequence[str]] = (),
) -> dict[str, list[float]]:
    """Bolukbasi's hard debiasing: neutralise each word outside `keep`, and equalise the pairs."""
    return dict(debiased(vectors, direction, keep, pairs))


def debiased(
    vectors: Embedding, direction: Vector, keep: Collection[str], pairs: Sequence[Sequence[str]]
) -> Iterator[tuple[str, list[float]]]:
    """The same, one word at a time, so that a large vocabulary need not be held twice."""
    keep, equalised = set(keep), {}
    for a, b in pairs:
        members = checks.known(a, vectors), checks.known(b, vectors)
        equalised[a], equalised[b] = equalise(*members, direction)
    for word in vectors:
        v = checks.known(word, vectors)
        if word in equalised:
            yield word, equalised[word]
        elif not any(v):  # A zero vector has no direction, and so no bias.
            yield word, list(v)
        elif word in keep:
            yield word, unit(v)
        else:
            yield word, neutralise(v, direction)


def direct_bias(vectors: Matrix, direction: Vector, strictness: float = 1) -> float:
    """The mean of |cos(w, g)|^c over words that ought to be neutral.

    >>> direct_bias([[3, 4], [-4, 3]], direction=[1, 0])
    0.7
    """
    c, direction = checks.positive("strictness", strictness), checks.vector("direction", direction)
    words = checks.points("vectors", vectors, len(direction))
    return math.fsum(abs(cosine(w, direction)) ** c for w in words) / len(words)


def relative_norm_distance(vectors: Matrix, first: Matrix, second: Matrix) -> float:
    """Garg's Σ ‖w − m₁‖ − ‖w − m₂‖, where m is a group's mean. Above 0 is nearer the second.

    >>> round(relative_norm_distance([[0, 1]], first=[[1, 0]], second=[[0, 1]]), 3)
    1.414
    """
    words = _units("vectors", vectors)
    m1 = mean(_units("first", first, len(words[0])))
    m2 = mean(_units("second", second, len(words[0])))
    return math.fsum(math.dist(w, m1) - math.dist(w, m2) for w in words)


def probe(vectors: Matrix, labels: Sequence[bool], seed: int = 0) -> float:
    """Gonen and Goldberg: how well do two clusters of the vectors match the labels?

    Near 0.5, the labels have left no trace; at 1 the clusters are the labels.

    >>> probe([[9, 1], [8, 1], [1, 9], [1, 8]], [True, True, False, False])
    1.0
    """
    points, random = _units("vectors", vectors), Random(checks.integer("seed", seed))
    truth = checks.labels("labels", labels, len(points))
    if len(points) < 2:
        raise ValueError("two clusters need at least two vectors")
    _, sides = min(_two_means(points, random.sample(points, 2)) for _ in range(10))
    agreement = sum(side == label for side, label in zip(sides, truth)) / len(truth)
    return max(agreement, 1 - agreement)


def supervised_probe(
    train: Matrix, train_labels: Sequence[bool], test: Matrix, test_labels: Sequence[bool]
) -> float:
    """Learn the labels of some words, and give the share of other words whose label is guessed.

    The classifier is logistic regression. A word's features are its likeness to each training
    word, so that it can find a label that is kept in many small groups and in no one direction.

    >>> sides = [True, True, False, False]
    >>> known, unseen = [[9, 1], [-9, 1], [1, 9], [1, -9]], [[8, 0], [-8, 0], [0, 8], [0, -8]]
    >>> supervised_probe(known, sides, unseen, sides)
    1.0
    """
    known = _units("train", train)
    unseen = _units("test", test, len(known[0]))
    checks.labels("train_labels", train_labels, len(known))
    truth = checks.labels("test_labels", test_labels, len(unseen))

    def likenesses(w: Vector) -> list[float]:
        return [math.exp(-SHARPNESS * math.dist(w, t) ** 2) for t in known]

    features = [likenesses(w) for w in known]
    weights = logistic_regression(features, train_labels, tolerance=PROBE_TOLERANCE)
    guesses = [logistic(weights, likenesses(w)) > 0.5 for w in unseen]
    return sum(guess == label for guess, label in zip(guesses, truth)) / len(truth)


def _two_means(points: Matrix, centres: Matrix) -> tuple[float, list[bool]]:
    """Lloyd's algorithm: the squared distances that are left, and each point's cluster."""
    spread = math.inf
    while True:
        distances = [[math.dist(p, centre) for centre in centres] for p in points]
        sides = [to_second < to_first for to_first, to_second in distances]
        spread, before = math.fsum(min(d) ** 2 for d in distances), spread
        if spread >= before or len(set(sides)) == 1:
            return spread, sides
        centres = [mean([p for p, s in zip(points, sides) if s == side]) for side in (False, True)]


def _units(name: str, vectors: Matrix, width: int | None = None) -> list[list[float]]:
    return [unit(v) for v in checks.points(name, vectors, width)]
