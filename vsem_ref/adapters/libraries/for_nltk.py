"""NLTK."""

from importlib.metadata import version

try:
    import nltk
    import numpy as np
    from nltk.cluster.util import cosine_distance, euclidean_distance
    from nltk.metrics.spearman import ranks_from_scores, spearman_correlation
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install nltk numpy`") from None

NAME = f"nltk {version('nltk')}"


def cosine(v: list[float], w: list[float]) -> object:
    return 1 - cosine_distance(v, w)


def euclidean(v: list[float], w: list[float]) -> object:
    return euclidean_distance(np.array(v), np.array(w))


def tfidf(documents: list[list[str]]) -> list[dict[str, float]]:
    texts = nltk.TextCollection(documents)
    return [{term: texts.tf_idf(term, tokens) for term in set(tokens)} for tokens in documents]


def cooccurrence(sentences: list[list[str]], window: int) -> dict[str, dict[str, int]]:
    pairs = nltk.FreqDist()
    for sentence in sentences:  # NLTK's window includes the word itself.
        pairs.update(nltk.BigramCollocationFinder.from_words(sentence, window + 1).ngram_fd)
    return dict(nltk.ConditionalFreqDist(pairs.elements()))


def ngrams(tokens: list[str], n: int) -> object:
    return nltk.ngrams(tokens, n)


def pmi(counts: list[list[float]], alpha: float) -> list[list[float | None]]:
    """The measure takes the marginals as arguments. As in the finders, an unseen pair is None."""
    if alpha != 1:
        raise NotImplementedError("alpha is fixed at 1")
    rows, columns = list(map(sum, counts)), list(map(sum, zip(*counts)))
    measure, total = nltk.BigramAssocMeasures.pmi, sum(rows)
    return [
        [measure(n, (word, context), total) if n else None for n, context in zip(row, columns)]
        for row, word in zip(counts, rows)
    ]


def spearman(x: list[float], y: list[float]) -> object:
    best_first = (sorted(enumerate(v), key=lambda item: -item[1]) for v in (x, y))
    return spearman_correlation(*map(ranks_from_scores, best_first))
