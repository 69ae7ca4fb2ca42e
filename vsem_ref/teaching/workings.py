"""The core formulas step by step, for `vsem explain`. Every value comes from the reference."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from vsem_ref.formulas import sgns
from vsem_ref.formulas.counts import Document, document_frequencies, term_counts
from vsem_ref.formulas.pmi import pmi, ppmi, smoothed
from vsem_ref.formulas.svd import power_step, svd
from vsem_ref.formulas.tfidf import log_idf, log_tf, tfidf
from vsem_ref.formulas.vectors import (
    Matrix,
    Vector,
    add,
    cosine,
    dot,
    norm,
    product,
    scale,
    transpose,
    unit,
)


class Step(NamedTuple):
    name: str
    working: str  # the numbers put in
    value: Any


def figure(value: Any) -> str:
    if isinstance(value, Sequence):
        return f"({', '.join(map(figure, value))})"
    return str(value) if isinstance(value, int) else f"{value + 0:.6g}"


def _factor(x: float) -> str:
    return f"({figure(x)})" if x < 0 else figure(x)


def _dot(name: str, v: Vector, w: Vector) -> Step:
    return Step(name, " + ".join(f"{_factor(x)}×{_factor(y)}" for x, y in zip(v, w)), dot(v, w))


def of_cosine(v: Vector, w: Vector) -> Iterator[Step]:
    """cos(v, w) = v·w / (‖v‖ ‖w‖)"""
    yield _dot("v·w", v, w)
    for name, x in ("‖v‖", v), ("‖w‖", w):
        yield Step(name, f"√({' + '.join(f'{_factor(n)}²' for n in x)})", norm(x))
    yield Step(
        "cos", f"{figure(dot(v, w))} / ({figure(norm(v))} × {figure(norm(w))})", cosine(v, w)
    )


def of_tfidf(documents: Sequence[Document]) -> Iterator[Step]:
    """weight(term, document) = log10(count + 1) × log10(N / df)"""
    bags, n = term_counts(documents), len(documents)
    df = document_frequencies(bags)
    yield Step("N", "", n)
    for term in df:
        yield Step(f"idf({term})", f"log10({n} / {df[term]})", log_idf(df[term], n))
    for i, (bag, weights) in enumerate(zip(bags, tfidf(documents))):
        for term, count in bag.items():
            idf = figure(log_idf(df[term], n))
            yield Step(
                f"weight({term}, {i})",
                f"log10({count} + 1) × {idf} = {figure(log_tf(count))} × {idf}",
                weights[term],
            )


def of_pmi(counts: Matrix, alpha: float) -> Iterator[Step]:
    """PMI(w, c) = log2(P(w,c) / (P(w) Pα(c))), where Pα(c) = n(c)^α / Σ n(c′)^α"""
    rows, columns = list(map(sum, counts)), list(map(sum, transpose(counts)))
    p_word, p_context = smoothed(rows, 1), smoothed(columns, alpha)
    power, total = "" if alpha == 1 else f"^{figure(alpha)}", figure(sum(rows))
    yield Step("total", " + ".join(map(figure, rows)), sum(rows))
    for i, n in enumerate(rows):
        yield Step(f"P(w{i})", f"{figure(n)} / {total}", p_word[i])
    for j, n in enumerate(columns):
        yield Step(
            f"Pα(c{j})",
            f"{figure(n)}{power} / ({' + '.join(figure(x) + power for x in columns)})",
            p_context[j],
        )
    for i, row in enumerate(pmi(counts, alpha)):
        for j, value in enumerate(row):
            yield Step(
                f"PMI(w{i}, c{j})",
                f"log2({figure(counts[i][j])}/{total}"
                f" / ({figure(p_word[i])} × {figure(p_context[j])}))",
                value,
            )


def of_ppmi(counts: Matrix, alpha: float) -> Iterator[Step]:
    """PPMI(w, c) = max(log2(P(w,c) / (P(w) Pα(c))), 0), where Pα(c) = n(c)^α / Σ n(c′)^α"""
    yield from of_pmi(counts, alpha)
    yield Step("PPMI", "max(PMI, 0)", ppmi(counts, alpha))


def of_svd(matrix: Matrix, k: int) -> Iterator[Step]:
    """A ≈ Σ sᵢ uᵢ vᵢᵀ. Power iteration, v ← AᵀA·v / ‖AᵀA·v‖, turns v towards ±v0."""
    u, s, vt = svd(matrix, k)
    v = unit(max(matrix, key=norm)) if s[0] else []
    for i in range(4 if v else 0):
        yield Step(f"v in round {i}", "" if i else "A's longest row, at length 1", v)
        v = power_step(matrix, v)
    for i, left in enumerate(transpose(u)):
        yield Step(
            f"v{i}",
            f"the same at right angles to v0{f' … v{i - 1}' * (i > 1)}"
            if i
            else "where it settles",
            vt[i],
        )
        yield Step(f"A·v{i}", "", product(matrix, vt[i]))
        yield Step(f"s{i}", f"‖A·v{i}‖", s[i])
        yield Step(
            f"u{i}",
            f"A·v{i} / s{i}" if s[i] > 1e-13 * s[0] else "any unit vector that is left",
            left,
        )


def of_loss(target: Vector, positive: Vector, negatives: Matrix) -> Iterator[Step]:
    """L = −ln σ(c0·w) − Σ ln σ(−cᵢ·w), for the positive c0 and the negatives c1, c2, …"""
    terms = []
    for i, c in enumerate([positive, *negatives]):
        yield (score := _dot(f"c{i}·w", c, target))
        x = -score.value if i else score.value
        terms.append(sgns.surprise(x))
        yield Step(f"term {i}", f"−ln σ({figure(x)}) = −ln {figure(sgns.sigmoid(x))}", terms[-1])
    yield Step("L", " + ".join(map(figure, terms)), sgns.sgns_loss(target, positive, negatives))


def of_step(
    inputs: Matrix,
    outputs: Matrix,
    target: int,
    positive: int,
    negatives: Sequence[int],
    rate: float,
) -> Iterator[Step]:
    """eᵢ = σ(cᵢ·w) − label;  cᵢ ← cᵢ − rate eᵢ w;  w ← w − rate Σ eᵢ cᵢ.  c0 is the positive."""
    w, samples, gradient = inputs[target], [positive, *negatives], scale(inputs[target], 0)
    scores = [_dot(f"c{i}·w", outputs[row], w) for i, row in enumerate(samples)]
    errors = sgns.errors([score.value for score in scores])
    for i, (row, score, error) in enumerate(zip(samples, scores, errors)):
        yield score
        yield Step(f"e{i}", f"σ({figure(score.value)}) − {int(i == 0)}", error)
        gradient = add(gradient, outputs[row], error)
    yield Step("Σ eᵢ cᵢ", "", gradient)
    new = sgns.sgns_step(inputs, outputs, target, positive, negatives, rate)
    yield Step(
        f"inputs[{target}]",
        f"{figure(w)} − {figure(rate)} × {figure(gradient)}",
        new.inputs[target],
    )
    for row in dict.fromkeys(samples):
        moves = (
            f" − {figure(rate)} × {_factor(e)} × {figure(w)}"
            for r, e in zip(samples, errors)
            if r == row
        )
        yield Step(f"outputs[{row}]", figure(outputs[row]) + "".join(moves), new.outputs[row])


_TABLE = {"counts": [[20, 30], [10, 940]], "alpha": 1}  # data and science, among 1,000 words
_OUTPUTS = [[0.3, 0.8], [-0.4, 0.1], [0.6, 0.9]]
_PLAYS = [[1, 0, 7, 13], [114, 80, 62, 89], [36, 58, 1, 4], [20, 15, 2, 3]]
WORKINGS: dict[str, tuple[Callable[..., Iterator[Step]], dict[str, Any]]] = {
    "cosine": (of_cosine, {"v": [0.1, 0.3, 0.7], "w": [0.2, 0.4, 0.6]}),
    "tfidf": (
        of_tfidf,
        {"documents": [["romeo", "romeo", "good"], ["good", "fool"], ["good", "fool"]]},
    ),
    "pmi": (of_pmi, _TABLE),
    "ppmi": (of_ppmi, _TABLE),
    "svd": (of_svd, {"matrix": _PLAYS, "k": 2}),
    "sgns_loss": (
        of_loss,
        {"target": [0.5, -0.2], "positive": _OUTPUTS[0], "negatives": _OUTPUTS[1:]},
    ),
    "sgns_step": (
        of_step,
        {
            "inputs": [[0.5, -0.2]],
            "outputs": _OUTPUTS,
            "target": 0,
            "positive": 0,
            "negatives": [1, 2],
            "rate": 0.1,
        },
    ),
}
