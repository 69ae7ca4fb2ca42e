"""Semantic drift: compare a word's vectors from two periods, once their spaces are aligned."""

import math
from collections.abc import Mapping, Sequence

from vsem_ref.formulas import checks
from vsem_ref.formulas.svd import svd
from vsem_ref.formulas.vectors import Embedding, Matrix, cosine, product, transpose, unit

Drifts = Mapping[str, float]  # how far each word moved


def procrustes(source: Matrix, target: Matrix) -> list[list[float]]:
    """The orthogonal R that minimises ‖source·R − target‖: U·Vᵀ, where sourceᵀ·target = U·S·Vᵀ.

    >>> [[round(x) for x in row] for row in procrustes([[1, 0], [0, 2]], [[0, 1], [-2, 0]])]
    [[0, 1], [-1, 0]]
    """
    source = checks.points("source", source)
    target = checks.points("target", target, len(source[0]))
    if len(source) != len(target):
        raise ValueError(f"source has {len(source)} rows, but target has {len(target)}")
    u, _, vt = svd(_multiply(transpose(_near_one(source)), _near_one(target)), k=len(source[0]))
    return _multiply(u, vt)


def align(source: Embedding, target: Embedding) -> dict[str, list[float]]:
    """All of `source`, turned so that the words it shares with `target` lie nearest to theirs.

    The turn is fitted on unit vectors, so that each shared word has the same say.
    """
    shared = _shared(source, target)
    if not shared:
        raise ValueError("the two spaces have no word in common")
    turn = procrustes(*([unit(checks.known(w, side)) for w in shared] for side in (source, target)))
    return dict(zip(source, _multiply(checks.matrix("source", list(source.values())), turn)))


def drift(before: Embedding, after: Embedding) -> dict[str, float]:
    """1 − cos(aligned vector before, vector after), for each word in both.

    >>> moved = drift({"a": [1, 0], "b": [0, 1]}, {"a": [0, 1], "b": [-1, 0]})  # only a turn
    >>> [round(x, 12) for x in moved.values()]
    [0.0, 0.0]
    """
    aligned = align(before, after)
    return {word: 1 - cosine(aligned[word], after[word]) for word in _shared(before, after)}


def noise(controls: Sequence[Drifts]) -> dict[str, float]:
    """Each word's mean drift in some controls, where nothing changed but the sample of text.

    >>> noise([{"the": 0.0, "rare": 0.25}, {"the": 0.0, "rare": 0.75}])
    {'the': 0.0, 'rare': 0.5}
    """
    if not controls:
        raise ValueError("there is no control to measure the noise in")
    return {w: math.fsum(control[w] for control in controls) / len(controls) for w in controls[0]}


def excess(moved: Drifts, controls: Sequence[Drifts]) -> dict[str, float]:
    """drift(w) − noise(w): how much further each word moved than it does by chance.

    >>> excess({"energy": 0.75, "rare": 0.75}, [{"energy": 0.25, "rare": 0.75}])
    {'energy': 0.5, 'rare': 0.0}
    """
    usual = noise(controls)
    return {word: moved[word] - usual[word] for word in moved}


def excess_by_chance(controls: Sequence[Drifts]) -> float:
    """The largest excess of any word in any control, each taken against the other controls.

    Among thousands of words, some exceed their noise by luck. A change must go further than that.

    >>> excess_by_chance([{"the": 0.0, "rare": 0.25}, {"the": 0.0, "rare": 0.75}])
    0.5
    """
    return max(
        max(excess(control, [*controls[:i], *controls[i + 1 :]]).values())
        for i, control in enumerate(controls)
    )


def _near_one(matrix: Matrix) -> Matrix:
    """Scaled by a power of 2, which changes neither a digit nor R, so products stay in range."""
    _, exponent = math.frexp(max(abs(x) for row in matrix for x in row))
    return [[math.ldexp(x, -exponent) for x in row] for row in matrix]


def _shared(first: Embedding, second: Embedding) -> list[str]:
    return [word for word in first if any(first[word]) and any(second.get(word, ()))]


def _multiply(left: Matrix, right: Matrix) -> list[list[float]]:
    columns = transpose(right)
    return [product(columns, row) for row in left]
