"""neighbours and analogy. Words whose scores tie within rounding may come in any order."""

import math
from collections.abc import Iterator, Mapping
from itertools import permutations, product
from random import Random
from typing import Any

from vsem_ref.formulas import neighbours as reference
from vsem_ref.formulas.vectors import Embedding, Vector, add, dot, norm, scale, unit
from vsem_ref.oracle.compare import (
    Expected,
    Mismatch,
    Tolerance,
    WrongShape,
    leaves,
    numbers,
    show,
    sized,
)
from vsem_ref.oracle.op import Choice, Group, Op, fault
from vsem_ref.oracle.ops import draws
from vsem_ref.oracle.ops.common import NEGATED, ROUNDED, Step, need, number, same
from vsem_ref.oracle.ops.cosine import GUARDS, LARGE_GUARD, SHORT_IS_ZERO, similarity


def ranking(
    vectors: Embedding,
    query: Vector,
    asked: list[str],
    k: int,
    slack: float,
    *,
    guard: Step,
    epsilon: float,
    root_epsilon: float,
    score: Step = lambda q, x, cos: cos(q, x),
    merit: Step | None = None,  # what it ranks by, if not the score
    excluded: Step = same,
    candidates: Step = same,
    kept: Step = lambda words, k, scores: words[:k],
    shuffled: bool = False,
    loses_ties: bool = False,
) -> Expected:
    def cos(v: Vector, w: Vector) -> float:
        return similarity(v, w, guard, epsilon, root_epsilon)

    without = excluded(asked)
    scores = {
        w: score(query, vectors[w], cos) for w in candidates(list(vectors)) if w not in without
    }
    merits = {w: merit(query, vectors[w], scores[w]) for w in scores} if merit else scores
    ranked = sorted(scores, key=lambda w: -merits[w])

    def verify(answer: Any, tolerance: Tolerance) -> None:
        def allowed(x: float) -> float:
            return tolerance.allows(slack * max(1, abs(x)) ** 2)

        hidden = _tied_with(answer, scores) if loses_ties else ()
        order = kept([word for word in ranked if word not in hidden], k, scores)
        entries = [sized(entry, 2, f"[{i}]") for i, entry in enumerate(sized(answer, len(order)))]
        if not all(isinstance(word, str) for word, _ in entries):
            raise WrongShape("each entry should be [word, cosine]")
        words, found = (
            [w for w, _ in entries],
            numbers([x for _, x in entries], len(order), "cosines"),
        )
        for word, x in zip(words, found):
            if word not in scores or words.count(word) > 1:
                raise Mismatch(f"{show(word)} should not be listed{' twice' * (word in scores)}")
            if not abs(x - scores[word]) <= allowed(scores[word]):
                raise Mismatch(f"{show(word)} should score {scores[word]!r}, not {x!r}")
        for i, (word, right) in enumerate(
            zip(sorted(words, key=lambda w: -merits[w]) if shuffled else words, order)
        ):
            if not abs(merits[word] - merits[right]) <= 2 * allowed(merits[right]):
                raise Mismatch(f"place {i} belongs to {show(right)}, not {show(word)}")

    return Expected([[word, scores[word]] for word in kept(ranked, k, scores)], verify=verify)


def _tied_with(answer: Any, scores: Mapping[str, float]) -> set[str]:
    """The words that an answer leaves out, though it lists another with their score."""
    listed = scores.keys() & {x for x in leaves(answer) if isinstance(x, str)}
    return {
        w for w in scores.keys() - listed if any(abs(scores[w] - scores[v]) < 1e-12 for v in listed)
    }


def neighbours_model(vectors: Embedding, word: str, k: int, **steps: Any) -> Expected:
    return ranking(vectors, vectors[word], [word], k, len(vectors[word]) + 8, **steps)


def _offset(a: Vector, a_star: Vector, b: Vector) -> Vector:
    return add(add(a_star, a, -1), b)


def analogy_model(
    vectors: Embedding,
    a: str,
    a_star: str,
    b: str,
    k: int,
    *,
    method: str,
    cosmul_epsilon: float,
    offset: Step = _offset,
    **steps: Any,
) -> Expected:
    three = [vectors[w] if method == "raw" else unit(vectors[w]) for w in (a, a_star, b)]
    query, slack = offset(*three), len(three[0]) + 8.0

    def cosmul(q: Vector, x: Vector, cos: Step) -> float:
        to_a, to_a_star, to_b = ((cos(vectors[w], x) + 1) / 2 for w in (a, a_star, b))
        return float(to_a_star * to_b / (to_a + cosmul_epsilon))

    if method == "3cosmul":  # Its denominator magnifies the error of a cosine.
        least = min((dot(three[0], unit(x)) + 1) / 2 for x in vectors.values())
        steps, slack = {"score": cosmul} | steps, 3 * slack / (abs(least) + cosmul_epsilon)
    elif method == "cosine-sum":
        steps, slack = {"score": lambda q, x, cos: cos(q, x) * norm(q)} | steps, 3 * slack
    else:  # When a* − a + b nearly cancels, its direction is that much less sure.
        slack += (4 if method == "raw" else slack) * sum(map(norm, three)) / norm(query)
    return ranking(vectors, query, [a, a_star, b], k, slack, **steps)


METHOD = {
    "raw": ("the cosine with a* − a + b, on the vectors as given", "raw"),
    "unit": ("a, a* and b are scaled to length 1 first", "unit"),
    "cosine-sum": ("cos(x,a*) − cos(x,a) + cos(x,b)", "cosine-sum"),
    "3cosmul": ("s(x,a*) s(x,b) / (s(x,a) + ε), with s = (cos + 1) / 2", "3cosmul"),
}
_PLANE = {
    "cat": [1, 0],
    "dog": [2, 1],
    "wit": [3, 4],
    "fool": [-1, 2],
    "battle": [-5, -1],
    "keys": [12, -5],
}
_TIED = {
    "twin": [3, 6],
    "cat": [1, 2],
    "copy": [1, 2],
    "dog": [2, 1],
    "wit": [4, 2],
    "fool": [-2, 1],
}


def _spaces() -> Iterator[tuple[str, str, list[Any]]]:
    yield "plain", "the measure, the order and the number of words", [_PLANE]
    yield "tied", "equal scores, and another word with the query's direction", [_TIED]
    names = ["constructor", "cats", "cat", "concatenate", "length", "null"]
    yield "names", "words matched by part, or reserved", [dict(zip(names, _PLANE.values()))]
    yield (
        "scale",
        "guards and overflow",
        [{w: [t * x for x in v] for w, v in _PLANE.items()} for t in (1.01e-6, 1e-4, 1e-2, 20000)]
        + [{w: scale(v, 100.0 ** -(i % 4) * 1.01) for i, (w, v) in enumerate(_PLANE.items())}],
    )


def fixed(size: int) -> Iterator[Group]:
    for name, purpose, spaces in _spaces():
        asked = [
            (s, list(q))
            for s in spaces
            for q in list(permutations(s, size))[:: 1 if size == 1 else 13]
        ]
        cases = [[s, *q, k] for (s, q), k in product(asked, (2,) if name == "scale" else (1, 3, 9))]
        yield Group(name, purpose, [c for c in cases if size == 1 or _clear_analogy(*c)])
    few = [dict(list(_PLANE.items())[:n]) for n in (size, size + 1)]
    yield Group("few", "fewer than k words to give", [[s, *list(s)[:size], 2] for s in few])
    if size == 3:
        yield Group(
            "repeated",
            "a word that is twice in the question",
            [
                [_PLANE, "cat", "dog", "cat", 2],
                [_PLANE, "cat", "cat", "dog", 2],
                [_PLANE, "cat", "dog", "dog", 2],
            ],
        )
    circle = {
        w: [round(math.cos(i / 180), 6), round(math.sin(i / 180), 6)]
        for i, w in enumerate(draws.words(1100))
    }
    yield Group(
        "many", "a search that stops early, or a cap on k", [[circle, *list(circle)[-size:], 130]]
    )


def _space(random: Random, size: int, asked: int) -> list[Any]:
    words = draws.words(random.randint(asked + 1, min(asked + 2 * size, 30)))
    vectors = dict(zip(words, draws.points(random, len(words), random.randint(2, size))))
    return [vectors, *random.sample(words, asked), random.randint(1, 6)]


def _clear_analogy(vectors: Embedding, a: str, a_star: str, b: str, k: int) -> bool:
    """The offset is far from cancelling, on unit vectors too."""
    three = [vectors[w] for w in (a, a_star, b)]
    return (
        k > 0
        and draws.in_range(*vectors.values())
        and all(
            norm(_offset(*t)) > 0.02 * sum(map(norm, t)) for t in (three, list(map(unit, three)))
        )
        and draws.in_range(_offset(*three))
    )


def _kept(*formulas: Step) -> list[dict[str, Step]]:
    return [{"kept": formula} for formula in formulas]


def _dot(q: Vector, x: Vector, *rest: Any) -> float:
    return dot(q, x)


def _nearness(q: Vector, x: Vector, *rest: Any) -> float:
    return -math.dist(q, x)


FAULTS = [
    fault(
        "dot-product-ranking",
        "Words are ranked by dot product, so long vectors crowd out near ones.",
        "Divide by the lengths of both vectors.",
        {"score": _dot},
        {"merit": _dot},
        {"score": lambda q, x, cos: dot(unit(q), x)},
    ),
    fault(
        "query-not-normalised",
        "The score is not divided by the query's length.",
        "Divide by the lengths of both vectors.",
        score=lambda q, x, cos: dot(q, unit(x)),
    ),
    fault(
        "euclidean-ranking",
        "Words are ranked by distance.",
        "Rank by cosine.",
        {"merit": _nearness},
        {"score": _nearness},
        {"merit": _nearness, "score": lambda q, x, cos: math.dist(q, x)},
    ),
    fault(
        "cosine-distance",
        "The scores are distances, 1 − cos.",
        "Return the cosines.",
        {"score": lambda q, x, cos: 1 - cos(q, x), "merit": lambda q, x, s: -s},
        {"score": lambda q, x, cos: 1 - cos(q, x)},
    ),
    fault(
        "absolute-cosine",
        "The sign is lost, so opposites rank as neighbours.",
        "Rank by the signed cosine.",
        {"merit": lambda q, x, s: abs(s)},
        {"score": lambda q, x, cos: abs(cos(q, x))},
    ),
    fault(
        "worst-first",
        "The ranking is in ascending order.",
        "Sort by descending cosine, then take k.",
        {"merit": lambda q, x, s: -s},
        *_kept(lambda w, k, s: w[:k][::-1]),
    ),
    fault(
        "unsorted",
        "The right words come in no order, as from a partition or a heap.",
        "Sort the k that are kept.",
        shuffled=True,
    ),
    fault(
        "query-words-included",
        "A word of the query is among the answers.",
        "Leave out every word of the query.",
        *(
            {"excluded": lambda asked, s=s: asked[s]}
            for s in (
                slice(0),
                slice(1),
                slice(2),
                slice(1, 2),
                slice(1, None),
                slice(2, None),
                slice(0, None, 2),
            )
        ),
    ),
    fault(
        "substring-match",
        "Words that are part of a query word, or hold one, are left out with it.",
        "Compare whole words.",
        *(
            {
                "before": lambda f=f, **args: (
                    args
                    | {
                        "excluded": lambda asked: [
                            w for w in args["vectors"] if any(f(w, q) for q in asked)
                        ]
                    }
                )
            }
            for f in (str.__contains__, lambda w, q: w in q)
        ),
    ),
    fault(
        "first-result-dropped",
        "The best match is dropped on the assumption that it is the query word.",
        "Leave the query out by name.",
        {"excluded": lambda asked: [], "kept": lambda w, k, s: w[1 : k + 1]},
        *_kept(lambda w, k, s: w[1 : k + 1]),
    ),
    fault(
        "query-words-masked",
        "Query words get a low score but stay in the list, so they return when k is large.",
        "Take them out of the candidates.",
        undo=lambda args, answer: [
            e for e in answer if e[0] not in args.values() or (e[1] or -1) > -1
        ],
    ),
    fault(
        "tied-words-lost",
        "Words are keyed by their score, so of equal ones only one survives.",
        "Sort (score, word) pairs.",
        loses_ties=True,
    ),
    fault(
        "cut-before-exclusion",
        "The list is cut to k before the query words are taken out.",
        "Take them out first.",
        before=lambda **args: (
            args
            | {
                "excluded": lambda asked: [],
                "kept": lambda w, k, s: [x for x in w[:k] if x not in args.values()],
            }
        ),
    ),
    fault(
        "wrong-number-of-words",
        "It returns one word too few or too many, or ignores k.",
        "Return the first k.",
        *_kept(lambda w, k, s: w[: k - 1], lambda w, k, s: w[: k + 1], same, lambda w, k, s: w[:1]),
    ),
    fault(
        "too-few-words-fails",
        "Asking for more words than there are causes an error.",
        "Return as many as there are.",
        *_kept(*(lambda w, k, s, n=n: need(k + n <= len(w), w[:k]) for n in (0, 1, -1))),
    ),
    fault(
        "scores-filtered",
        "Words are dropped for their score: at or below 0, or at 1.",
        "Keep the k best, whatever they score.",
        *_kept(
            *(
                lambda w, k, s, f=f: [x for x in w if f(s[x])][:k]
                for f in (lambda x: x > 0, lambda x: x >= 0, lambda x: x < 1 - 1e-9)
            )
        ),
    ),
    fault(
        "vocabulary-truncated",
        "The search misses the first word, the last, or all past a limit.",
        "Score every word.",
        *(
            {"candidates": lambda words, s=s: words[s]}
            for s in (slice(1, None), slice(-1), slice(100), slice(256), slice(1000), slice(1024))
        ),
    ),
    LARGE_GUARD._replace(variants=LARGE_GUARD.variants[:21]),
    SHORT_IS_ZERO._replace(variants=SHORT_IS_ZERO.variants[:4]),
    NEGATED,
    ROUNDED,
]

NEIGHBOURS = Op(
    reference.neighbours,
    neighbours_model,
    lambda: fixed(1),
    lambda random, size: _space(random, size, 1),
    FAULTS,
    conventions=GUARDS,
    sizes={3: 40, 8: 20, 100: 3},
    ordinary=lambda vectors, word, k: k > 0 and draws.in_range(*vectors.values()),
)
ANALOGY = Op(
    reference.analogy,
    analogy_model,
    lambda: fixed(3),
    lambda random, size: _space(random, size, 3),
    faults=[
        fault(
            "offset-reversed",
            "The offset points the wrong way, or joins the wrong words.",
            "Search near a* − a + b.",
            {"offset": lambda a, s, b: _offset(s, a, b)},
            {"offset": lambda a, s, b: _offset(b, s, a)},
            {"offset": lambda a, s, b: _offset(a, s, scale(b, -1))},
        ),
        fault(
            "offset-incomplete",
            "A term of a* − a + b is missing, or all three are added.",
            "Search near a* − a + b.",
            *(
                {
                    "offset": lambda a, s, b, t=t: _offset(
                        scale(a, t[0]), scale(s, t[1]), scale(b, t[2])
                    )
                }
                for t in [(-1, 1, 1), (0, 1, 1), (1, 1, 0), (0, 0, 1)]
            ),
        ),
        *FAULTS,
    ],
    conventions={
        "method": Choice(METHOD),
        "cosmul_epsilon": number(
            [1e-3, 1e-6, 1e-2, 1e-4, 1e-5, 1e-8], 0.1, lambda c: c["method"] == "3cosmul"
        ),
        **GUARDS,
    },
    libraries={"gensim": {"method": "unit"}},
    sizes={3: 40, 8: 20, 100: 3},
    ordinary=_clear_analogy,
)
