"""The core formulas step by step, for `vsem explain`. Every result comes from the reference.

A working's docstring is the formula that is printed above its steps. Each calls the reference
first, which names what is wrong with the arguments. `words`, `rows` and `columns` are only labels.
"""

import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from vsem_ref.formulas import checks, sgns
from vsem_ref.formulas.counts import Document, document_frequencies, term_counts
from vsem_ref.formulas.orthogonal import random_vector
from vsem_ref.formulas.pmi import (
    context_probabilities,
    pmi,
    pointwise,
    ppmi,
    ratio,
    token_pmi,
    word_probabilities,
)
from vsem_ref.formulas.power_iteration import power_step
from vsem_ref.formulas.svd import TOLERANCE, svd
from vsem_ref.formulas.tfidf import log_idf, log_tf, tfidf, tfidf_weight
from vsem_ref.formulas.vectors import (
    Matrix,
    Vector,
    cosine,
    dot,
    norm,
    product,
    scale,
    transpose,
    unit,
)

Value = float | Vector | Matrix
Labels = Sequence[str] | None
Base = float | str  # of a logarithm. JSON has no way to write e but "e".

POWER_STEPS = 3  # enough to see the vector turn


class Step(NamedTuple):
    name: str
    working: str  # the numbers put in
    value: Value


def figure(value: Value) -> str:
    if isinstance(value, Sequence):
        return f"({', '.join(map(figure, value))})"
    return str(value) if isinstance(value, int) else f"{value + 0:.6g}"  # −0 + 0 is 0.


def of_cosine(v: Vector, w: Vector, words: Labels = None) -> Iterator[Step]:
    """cos(v, w) = v·w / (‖v‖ ‖w‖)"""
    result = cosine(v, w)
    if not 0 < norm(v) * norm(w) < math.inf:
        raise ValueError("the vectors are too long or too short to multiply by hand: rescale them")
    first, second = _labels("words", words, ["v", "w"])
    yield _dot(f"{first}·{second}", v, w)
    yield _norm(f"‖{first}‖", v)
    yield _norm(f"‖{second}‖", w)
    lengths = f"{figure(norm(v))} × {figure(norm(w))}"
    yield Step(f"cos({first}, {second})", f"{figure(dot(v, w))} / ({lengths})", result)


def of_term(count: float, document_frequency: int, documents: int) -> Iterator[Step]:
    """tf-idf = tf × idf = log10(count + 1) × log10(N / df)"""
    result = tfidf_weight(count, document_frequency, documents)
    tf, idf = log_tf(count), log_idf(document_frequency, documents)
    yield Step("tf", f"log10({figure(count)} + 1)", tf)
    yield Step("idf", f"log10({documents} / {document_frequency})", idf)
    yield Step("tf-idf", f"{figure(tf)} × {figure(idf)}", result)


def of_corpus(documents: Sequence[Document]) -> Iterator[Step]:
    """weight(term, document) = tf × idf = log10(count + 1) × log10(N / df)"""
    result, bags, n = tfidf(documents), term_counts(documents), len(documents)
    df = document_frequencies(bags)
    yield Step("N", "", n)
    for term in df:
        yield Step(f"idf({term})", f"log10({n} / {df[term]})", log_idf(df[term], n))
    for i, (bag, weights) in enumerate(zip(bags, result)):
        for term, count in bag.items():
            idf = figure(log_idf(df[term], n))
            working = f"log10({count} + 1) × {idf} = {figure(log_tf(count))} × {idf}"
            yield Step(f"weight({term}, document {i})", working, weights[term])


def of_probabilities(
    joint: float, word: float, context: float, base: Base = 2, words: Labels = None
) -> Iterator[Step]:
    """PMI(word, context) = log(P(word, context) / (P(word) P(context)))"""
    result = pointwise(joint, word, context, _number(base))
    yield from _pair(joint, word, context, base, _pair_labels(words), result)


def of_tokens(
    together: float, word: float, context: float, tokens: int, base: Base = 2, words: Labels = None
) -> Iterator[Step]:
    """PMI(word, context) = log(P(word, context) / (P(word) P(context))), where P = count / N"""
    result = token_pmi(together, word, context, tokens, _number(base))
    w, c = _pair_labels(words)
    for name, count in (w, word), (c, context), (f"{w}, {c}", together):
        yield Step(f"P({name})", f"{figure(count)} / {tokens}", count / tokens)
    yield from _pair(together / tokens, word / tokens, context / tokens, base, [w, c], result)


def of_table(
    counts: Matrix, alpha: float = 1, base: Base = 2, rows: Labels = None, columns: Labels = None
) -> Iterator[Step]:
    """PMI(row, column) = log(P(row, column) / (P(row) P(column)))"""
    result = pmi(counts, alpha, _number(base))
    row_sums, column_sums = list(map(sum, counts)), list(map(sum, transpose(counts)))
    words = _labels("rows", rows, _numbered("row", len(row_sums)))
    contexts = _labels("columns", columns, _numbered("column", len(column_sums)))
    p_word, p_context = word_probabilities(counts), context_probabilities(counts, alpha)
    total = sum(row_sums)
    yield Step("total", " + ".join(map(figure, row_sums)), total)
    for w, n, p in zip(words, row_sums, p_word):
        yield Step(f"P({w})", f"{figure(n)} / {figure(total)}", p)
    if alpha == 1:
        shares = [f"{figure(n)} / {figure(total)}" for n in column_sums]
    else:
        powers = [f"{figure(n)}^{figure(alpha)}" for n in column_sums]
        smoothed_total = math.fsum(math.pow(n, alpha) for n in column_sums)
        yield Step("smoothed total", " + ".join(powers), smoothed_total)
        shares = [f"{power} / {figure(smoothed_total)}" for power in powers]
    for c, share, p in zip(contexts, shares, p_context):
        yield Step(f"P({c})", share, p)
    for i, w in enumerate(words):
        for j, c in enumerate(contexts):
            joint = f"{figure(counts[i][j])}/{figure(total)}"
            chance = f"{figure(p_word[i])} × {figure(p_context[j])}"
            yield Step(f"PMI({w}, {c})", f"{_log(base)}({joint} / ({chance}))", result[i][j])


def of_clipped_probabilities(
    joint: float, word: float, context: float, base: Base = 2, words: Labels = None
) -> Iterator[Step]:
    """PPMI = max(PMI, 0), where PMI = log(P(word, context) / (P(word) P(context)))"""
    yield from of_probabilities(joint, word, context, base, words)
    yield _clipped(pointwise(joint, word, context, _number(base)))


def of_clipped_tokens(
    together: float, word: float, context: float, tokens: int, base: Base = 2, words: Labels = None
) -> Iterator[Step]:
    """PPMI = max(PMI, 0), where PMI = log(P(word, context) / (P(word) P(context)))"""
    yield from of_tokens(together, word, context, tokens, base, words)
    yield _clipped(token_pmi(together, word, context, tokens, _number(base)))


def of_clipped_table(
    counts: Matrix, alpha: float = 1, base: Base = 2, rows: Labels = None, columns: Labels = None
) -> Iterator[Step]:
    """PPMI = max(PMI, 0), where PMI = log(P(row, column) / (P(row) P(column)))"""
    yield from of_table(counts, alpha, base, rows, columns)
    yield Step("PPMI", "max(PMI, 0)", ppmi(counts, alpha, _number(base)))


def of_svd(matrix: Matrix, k: int, rows: Labels = None) -> Iterator[Step]:
    """A·v = s·u. Power iteration, v ← AᵀA·v / ‖AᵀA·v‖, finds the v that A stretches most."""
    u, s, vt = svd(matrix, k)
    words = _labels("rows", rows, _numbered("row", len(matrix)))
    for i, (left, value, right) in enumerate(zip(transpose(u), s, vt), 1):
        if max(right, key=abs) < 0:  # Either sign is right, and this one is easier to read.
            left, right = scale(left, -1), scale(right, -1)
        if i == 1 and value:
            yield from _power_steps(matrix, towards=right)
        meaning = "the direction stretched most" if i == 1 else "the next, at a right angle"
        yield Step(f"v{i}", meaning, right)
        for word, row in zip(words, matrix):
            yield _dot(f"{word}·v{i}", row, right)
        yield _norm(f"s{i}", product(matrix, right))._replace(value=value)
        is_zero = value <= TOLERANCE * s[0]
        yield Step(f"u{i}", "any direction that is left" if is_zero else f"A·v{i} / s{i}", left)


def of_loss(
    target: Vector, positive: Vector, negatives: Matrix, words: Labels = None
) -> Iterator[Step]:
    """loss = −ln σ(positive·target) − Σ ln σ(−negative·target)"""
    result = sgns.sgns_loss(target, positive, negatives)
    word, *samples = _sgns_labels(words, len(negatives))
    terms = []
    for i, (sample, c) in enumerate(zip(samples, [positive, *negatives])):
        yield _dot(f"{sample}·{word}", c, target)
        x = dot(c, target) if i == 0 else -dot(c, target)
        terms.append(sgns.surprise(x))
        working = f"−ln σ({figure(x)})"
        if probability := sgns.sigmoid(x):  # Far below 0 it rounds to 0, which has no logarithm.
            working += f" = −ln {figure(probability)}"
        yield Step(f"loss({sample})", working, terms[-1])
    yield Step("loss", " + ".join(map(figure, terms)), result)


def of_step(
    inputs: Matrix,
    outputs: Matrix,
    target: int,
    positive: int,
    negatives: Sequence[int],
    rate: float,
    words: Labels = None,
) -> Iterator[Step]:
    """error = σ(context·target) − label, which is 1 for the positive and 0 for a negative
    target ← target − rate × Σ error × context
    context ← context − rate × error × target"""
    result = sgns.sgns_step(inputs, outputs, target, positive, negatives, rate)
    word, *samples = _sgns_labels(words, len(negatives))
    w, rows = inputs[target], [positive, *negatives]
    contexts = [outputs[row] for row in rows]
    scores = product(contexts, w)
    errors = sgns.errors(scores)
    for i, sample in enumerate(samples):
        yield _dot(f"{sample}·{word}", contexts[i], w)
        label = 1 if i == 0 else 0
        yield Step(f"error({sample})", f"σ({figure(scores[i])}) − {label}", errors[i])
    gradient = product(transpose(contexts), errors)
    pulls = (f"{_factor(error)} × {figure(c)}" for error, c in zip(errors, contexts))
    yield Step("Σ error × context", " + ".join(pulls), gradient)
    working = f"{figure(w)} − {figure(rate)} × {figure(gradient)}"
    yield Step(f"new {word}", working, result.inputs[target])
    for row in dict.fromkeys(rows):  # A row that is drawn twice moves twice.
        draws = [i for i in range(len(rows)) if rows[i] == row]
        moves = [f"{figure(rate)} × {_factor(errors[i])} × {figure(w)}" for i in draws]
        name = " and ".join(dict.fromkeys(samples[i] for i in draws))
        yield Step(f"new {name}", " − ".join([figure(outputs[row]), *moves]), result.outputs[row])


def _pair(
    joint: float, word: float, context: float, base: Base, words: Sequence[str], result: float
) -> Iterator[Step]:
    by_chance, times = word * context, ratio(joint, word, context)
    yield Step("by chance", f"{figure(word)} × {figure(context)}", by_chance)
    yield Step("ratio", f"{figure(joint)} / {figure(by_chance)}", times)
    yield Step(f"PMI({', '.join(words)})", f"{_log(base)}({figure(times)})", result)


def _clipped(pmi: float) -> Step:
    return Step("PPMI", f"max({figure(pmi)}, 0)", max(0.0, pmi))


def _power_steps(matrix: Matrix, towards: Vector) -> Iterator[Step]:
    v = unit(random_vector(len(towards), Random(0)))
    if dot(v, towards) < 0:  # It would settle on the opposite sign.
        v = scale(v, -1)
    yield Step("v at the start", "a random direction", v)
    for i in range(1, POWER_STEPS + 1):
        v = power_step(matrix, v)
        yield Step(f"v after step {i}", "", v)


def _dot(name: str, v: Vector, w: Vector) -> Step:
    return Step(name, " + ".join(f"{_factor(x)}×{_factor(y)}" for x, y in zip(v, w)), dot(v, w))


def _norm(name: str, v: Vector) -> Step:
    return Step(name, f"√({' + '.join(f'{_factor(x)}²' for x in v)})", norm(v))


def _factor(x: float) -> str:
    return f"({figure(x)})" if x < 0 else figure(x)


def _number(base: Base) -> float:
    if not isinstance(base, str):
        return base
    if base != "e":
        raise ValueError(f'base must be a number or "e", not {base!r}')
    return math.e


def _log(base: Base) -> str:
    return "ln" if _number(base) == math.e else f"log{figure(_number(base))}"


def _labels(name: str, given: Labels, otherwise: Sequence[str]) -> Sequence[str]:
    if given is None:
        return otherwise
    checks.tokens(name, given)
    if len(given) != len(otherwise):
        raise ValueError(f"{name} has length {len(given)}, but {len(otherwise)} is needed")
    return given


def _numbered(kind: str, count: int) -> list[str]:
    """From 0, as a report counts them."""
    return [f"{kind} {i}" for i in range(count)]


def _pair_labels(words: Labels) -> Sequence[str]:
    return _labels("words", words, ["word", "context"])


def _sgns_labels(words: Labels, negatives: int) -> Sequence[str]:
    return _labels("words", words, ["target", "positive", *_numbered("negative", negatives)])
