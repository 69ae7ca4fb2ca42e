"""Faiss: exact search by inner product, on vectors that it has normalised."""

from importlib.metadata import version

try:
    import faiss
    import numpy as np
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install faiss-cpu`") from None

NAME = f"faiss-cpu {version('faiss-cpu')}"
CONVENTIONS = {"neighbours": {"precision": "float32"}}


def neighbours(vectors: dict[str, list[float]], word: str, k: int) -> list[tuple[str, float]]:
    words, matrix = list(vectors), np.array(list(vectors.values()), np.float32)
    faiss.normalize_L2(matrix)
    index = faiss.IndexFlatIP(matrix.shape[1])
    index.add(matrix)
    [scores], [rows] = index.search(matrix[[words.index(word)]], min(k + 1, len(words)))
    return [(words[i], score) for i, score in zip(rows, scores) if words[i] != word][:k]
