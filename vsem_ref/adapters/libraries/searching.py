"""What the adapters for search and its measures share. The host puts this folder on the path."""

from collections.abc import Callable, Iterable, Mapping, Sequence

Matrix = list[list[float]]
Hits = Iterable[tuple[int, float]]  # one query's rows, each with its score
Search = Callable[[Matrix, Matrix, int], Sequence[Hits]]


def as_top_k(found: Sequence[Hits]) -> dict[str, object]:
    lists = [list(hits) for hits in found]
    return {
        "indices": [[row for row, _ in hits] for hits in lists],
        "scores": [[score for _, score in hits] for hits in lists],
    }


def nearest_words(search: Search, vectors: dict[str, list[float]], word: str, k: int) -> object:
    """An index holds the word itself, so it is asked for one more."""
    words = list(vectors)
    [hits] = search([vectors[word]], list(vectors.values()), min(k + 1, len(words)))
    return [(words[row], score) for row, score in hits if words[row] != word][:k]


def weights_from_scores(
    scores: Callable[[list[str]], Iterable[float]], documents: list[list[str]]
) -> list[dict[str, float]]:
    """Each term is a query of its own, which gives a score for every document."""
    rows: list[dict[str, float]] = [{} for _ in documents]
    for term in {term for document in documents for term in document}:
        for row, score in zip(rows, scores([term])):
            if score:
                row[term] = score
    return rows


def as_run(ranking: list[str]) -> dict[str, dict[str, float]]:
    """One query's ranking as TREC's tools take it, with a score for each item."""
    if len(set(ranking)) < len(ranking):
        raise NotImplementedError("an item has only one score")
    return {"query": {item: float(len(ranking) - i) for i, item in enumerate(ranking)}}


def as_judgements(gains: Mapping[str, float]) -> dict[str, dict[str, int]]:
    if any(gain != int(gain) for gain in gains.values()):
        raise NotImplementedError("a grade is a whole number")
    return {"query": {item: int(gain) for item, gain in gains.items()}}
