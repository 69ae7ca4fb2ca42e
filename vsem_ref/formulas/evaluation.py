"""How good are some vectors? Agreement with people, analogies solved, and a creativity test."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, islice, repeat
from operator import sub

from vsem_ref.formulas import checks
from vsem_ref.formulas.vectors import Embedding, Matrix, Vector, cosine, dot, unit

RatedPair = tuple[str, str, float]
Question = Sequence[str]  # a, a*, b and the answer

# Analogies are tried against so many words at a time, and their memory does not grow with more.
BATCH = 500


def ranks(values: Vector) -> list[float]:
    """Each value's place in ascending order. Ties share the mean of their places.

    >>> ranks([10, 30, 20, 20])
    [1.0, 4.0, 2.5, 2.5]
    """
    rank, below = {}, 0
    for value, ties in sorted(Counter(values).items()):
        rank[value] = below + (ties + 1) / 2
        below += ties
    return [rank[value] for value in values]


def spearman(x: Vector, y: Vector) -> float:
    """Pearson's r of the ranks, which is the cosine of the centred ranks.

    >>> round(spearman([1, 2, 2, 4], [1, 3, 2, 4]), 6)
    0.948683
    """
    x = checks.vector("x", x)
    y = checks.vector("y", y, len(x))
    if len(set(x)) < 2 or len(set(y)) < 2:
        raise ValueError("a rank correlation needs at least two different values on each side")
    middle = (len(x) + 1) / 2
    return cosine([r - middle for r in ranks(x)], [r - middle for r in ranks(y)])


def word_similarity(vectors: Embedding, rated: Iterable[RatedPair]) -> tuple[float, int]:
    """Spearman's ρ of cosines against ratings, and the number of pairs that have vectors."""
    usable = [(a, b, r) for a, b, r in rated if any(vectors.get(a, ())) and any(vectors.get(b, ()))]
    if len(usable) < 2:
        raise ValueError(f"only {len(usable)} of the pairs have vectors for both words")
    cosines = [cosine(vectors[a], vectors[b]) for a, b, _ in usable]
    return spearman(cosines, [rating for _, _, rating in usable]), len(usable)


def solved(
    vectors: Embedding,
    questions: Iterable[Question],
    fold: Callable[[str], str] = str,
    watch: Callable[[float], None] | None = None,
) -> list[bool | None]:
    """3CosAdd: is each answer the x, other than a, a* and b, with the highest score?

        score(x) = cos(x, a*) − cos(x, a) + cos(x, b)

    A question with an unknown word gets None. Words are compared by their `fold`, such as
    `str.lower`: the first spelling stands for a word in a question, and any may be the answer.
    `watch` is told the share of the work that is done.

    >>> royals = {"man": [1, 0], "king": [1, 3], "woman": [4, 1], "Queen": [4, 9], "hat": [1, -1]}
    >>> answers = ["queen", "hat", "laptop"]
    >>> solved(royals, [("man", "king", "woman", x) for x in answers], fold=str.lower)
    [True, False, None]
    """
    asked = [tuple(map(fold, question)) for question in questions]
    named = set[str]().union(*asked)
    spellings = defaultdict(list)
    for word, x in _directions(vectors):
        if fold(word) in named:
            spellings[fold(word)].append(x)
    first = {word: units[0] for word, units in spellings.items()}
    known = {question for question in asked if all(word in first for word in question)}

    to_beat = {}  # the score of each answer that has not been beaten yet
    for a, a_star, b, answer in known:
        if answer not in (a, a_star, b):
            cosines = (_cosines(spellings[answer], first[word]) for word in (a, a_star, b))
            to_beat[a, a_star, b, answer] = max(_three_cos_add(*cosines))

    candidates, done = _directions(vectors), 0
    while batch := dict(islice(candidates, BATCH)):
        cos = {word: _cosines(batch.values(), w) for word, w in first.items()}
        for question, best in list(to_beat.items()):
            a, a_star, b, _ = question
            scores = _three_cos_add(cos[a], cos[a_star], cos[b])
            rivals = (word for word, score in zip(batch, scores) if score >= best)
            if max(scores) >= best and any(fold(word) not in question for word in rivals):
                del to_beat[question]
        done += len(batch)
        if watch:
            watch(done / len(vectors))
    return [question in to_beat if question in known else None for question in asked]


def _three_cos_add(to_a: Vector, to_a_star: Vector, to_b: Vector) -> list[float]:
    """The scores of some words, from their cosines with a, a* and b."""
    return [cos_a_star - cos_a + cos_b for cos_a, cos_a_star, cos_b in zip(to_a, to_a_star, to_b)]


def _cosines(units: Iterable[Vector], w: Vector) -> list[float]:
    """Between unit vectors cos = 1 − ‖x − w‖²/2, and `dist` is far quicker than a dot product."""
    return [1 - d * d / 2 for d in map(math.dist, units, repeat(w))]


def _directions(vectors: Embedding) -> Iterator[tuple[str, Vector]]:
    """Each word with its unit vector. A zero vector has none, and is passed over."""
    dimension = None
    for word, v in vectors.items():
        v = checks.vector(f"the vector of {word!r}", v, dimension)
        dimension = len(v)
        if any(v):
            yield word, tuple(unit(v))


def dat(vectors: Matrix) -> float:
    """The Divergent Association Task: 100 × the mean of 1 − cos over the pairs of the first seven.

    >>> dat([[1 if i == j else 0 for j in range(7)] for i in range(7)])  # all at right angles
    100.0
    """
    vectors = checks.matrix("vectors", vectors)
    if len(vectors) < 7:
        raise ValueError(f"the task needs 7 different valid words, not {len(vectors)}")
    # On unit vectors 1 − cos is ‖v − w‖²/2, which does not cancel when they are close.
    gaps = [list(map(sub, v, w)) for v, w in combinations(map(unit, vectors[:7]), 2)]
    return 100 * math.fsum(dot(gap, gap) / 2 for gap in gaps) / len(gaps)


def dat_words(answers: Iterable[str], vectors: Embedding) -> list[str]:
    """The different answers that have vectors, in lower case and without stray characters.

    >>> dat_words(["Cat!", "cul de sac", "cat", "a"], {"cat": [1], "cul-de-sac": [1], "a": [1]})
    ['cat', 'cul-de-sac']
    """
    found = []
    for answer in answers:
        word = "".join(c for c in answer.lower() if c.isalpha() or c in "- ").strip()
        parts = word.split()
        forms = ["-".join(parts), "".join(parts) if len(parts) > 1 else word.replace("-", "")]
        found += [form for form in forms if len(form) > 1 and form in vectors][:1]
    return list(dict.fromkeys(found))
