"""One dense vector for a whole document, from the vectors of its words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import compress

from vsem_ref.formulas import checks
from vsem_ref.formulas.counts import Document
from vsem_ref.formulas.tfidf import weigh
from vsem_ref.formulas.vectors import Embedding, Matrix, mean, product, transpose


def weighted_sum(weights: Mapping[str, float], vectors: Embedding) -> list[float]:
    """Σ weight(w) · vector(w) over the words that have a vector; zeros if none has."""
    weights = checks.sparse("weights", weights)
    width = _dimension(vectors)
    words = [word for word in weights if word in vectors]
    if not words:
        return [0.0] * width
    rows = checks.matrix("vectors", [vectors[word] for word in words], width)
    return product(transpose(rows), [weights[word] for word in words])


def document_sum(tokens: Document, vectors: Embedding) -> list[float]:
    """The sum of the tokens' vectors. A repeated token counts each time.

    >>> document_sum(["good", "good", "wit"], {"good": [1, 0], "wit": [0, 3]})
    [2.0, 3.0]
    """
    checks.tokens("tokens", tokens)
    return weighted_sum(Counter(tokens), vectors)


def document_mean(tokens: Document, vectors: Embedding) -> list[float]:
    """The mean over the tokens that have a vector; zeros if none has.

    >>> document_mean(["good", "wit", "laptop"], {"good": [1, 0], "wit": [0, 3]})
    [0.5, 1.5]
    """
    total = document_sum(tokens, vectors)
    known = sum(token in vectors for token in tokens)
    return [x / known for x in total] if known else total


def document_tfidf(tokens: Document, vectors: Embedding, idfs: Mapping[str, float]) -> list[float]:
    """The sum weighted by tf-idf, so that the commonest words do not set the direction.

    >>> vectors = {"good": [1, 0], "wit": [0, 3]}
    >>> document_tfidf(["good"] + ["wit"] * 9, vectors, idfs={"good": 0, "wit": 2})
    [0.0, 6.0]
    """
    checks.tokens("tokens", tokens)
    return weighted_sum(weigh(Counter(tokens), idfs), vectors)


def mean_pool(batch: Sequence[Matrix], mask: Matrix) -> list[list[float]]:
    """For each item of a batch, the mean of its tokens' vectors. Where the mask is 0 is padding.

    >>> mean_pool([[[1, 0], [3, 4], [99, 99]]], mask=[[1, 1, 0]])
    [[2.0, 2.0]]
    """
    batch = checks.batch("batch", batch)
    mask = checks.mask("mask", mask, len(batch), len(batch[0]))
    return [mean(list(compress(vectors, is_token))) for vectors, is_token in zip(batch, mask)]


def _dimension(vectors: Embedding) -> int:
    checks.mapping("vectors", vectors, "words to vectors")
    if not vectors:
        raise ValueError("vectors is empty")
    return len(checks.known(next(iter(vectors)), vectors))
