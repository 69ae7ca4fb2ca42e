"""Semantic drift: compare a word's vectors from two periods, once their spaces are aligned."""

from vsem_ref.formulas import checks
from vsem_ref.formulas.svd import svd
from vsem_ref.formulas.vectors import Embedding, Matrix, cosine, product, transpose, unit


def procrustes(source: Matrix, target: Matrix) -> list[list[float]]:
    """The orthogonal R that minimises ‖source·R − target‖: U·Vᵀ, where sourceᵀ·target = U·S·Vᵀ.

    >>> [[round(x) for x in row] for row in procrustes([[1, 0], [0, 2]], [[0, 1], [-2, 0]])]
    [[0, 1], [-1, 0]]
    """
    source = checks.points("source", source)
    target = checks.points("target", target, len(source[0]))
    if len(source) != len(target):
        raise ValueError(f"source has {len(source)} rows, but target has {len(target)}")
    u, _, vt = svd(_multiply(transpose(source), target), k=len(source[0]))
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


def _shared(first: Embedding, second: Embedding) -> list[str]:
    return [word for word in first if any(first[word]) and any(second.get(word, ()))]


def _multiply(left: Matrix, right: Matrix) -> list[list[float]]:
    columns = transpose(right)
    return [product(columns, row) for row in left]
