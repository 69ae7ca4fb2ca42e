"""Annoy: one tree, searched to the end so that the result is exact."""

from importlib.metadata import version

try:
    from annoy import AnnoyIndex
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install annoy`") from None

NAME = f"annoy {version('annoy')}"
CONVENTIONS = {"neighbours": {"precision": "float32"}}


def neighbours(vectors: dict[str, list[float]], word: str, k: int) -> list[tuple[str, float]]:
    words, index = list(vectors), AnnoyIndex(len(vectors[word]), "angular")
    for i, vector in enumerate(vectors.values()):
        index.add_item(i, vector)
    index.build(1, n_jobs=1)
    found = index.get_nns_by_item(words.index(word), k + 1, len(words), include_distances=True)
    # Its angular distance is √(2 − 2 cos).
    return [(words[i], 1 - d * d / 2) for i, d in zip(*found) if words[i] != word][:k]
