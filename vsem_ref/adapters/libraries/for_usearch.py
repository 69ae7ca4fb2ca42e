"""USearch: exact search, on float32."""

from importlib.metadata import version

try:
    import numpy as np
    from usearch.index import Index
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install usearch`") from None

NAME = f"usearch {version('usearch')}"
CONVENTIONS = {"neighbours": {"precision": "float32"}}


def neighbours(vectors: dict[str, list[float]], word: str, k: int) -> list[tuple[str, float]]:
    words, matrix = list(vectors), np.array(list(vectors.values()), np.float32)
    index = Index(ndim=matrix.shape[1], metric="cos", dtype="f32")
    index.add(np.arange(len(words)), matrix, threads=1)
    found = index.search(matrix[words.index(word)], k + 1, exact=True, threads=1).to_list()
    return [(words[i], 1 - distance) for i, distance in found if words[i] != word][:k]
