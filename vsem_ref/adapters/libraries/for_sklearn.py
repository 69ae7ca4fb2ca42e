"""scikit-learn."""

from importlib.metadata import version
from typing import Any

try:
    from sklearn import decomposition, metrics, neighbors
    from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
    from sklearn.naive_bayes import MultinomialNB
    from sklearn.utils.extmath import randomized_svd
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install scikit-learn`") from None

NAME = f"scikit-learn {version('scikit-learn')}"


def cosine(v: list[float], w: list[float]) -> Any:
    return metrics.pairwise.cosine_similarity([v], [w])[0, 0]


def tfidf(documents: list[list[str]], **options: Any) -> list[dict[str, float]]:
    vectorizer = TfidfVectorizer(analyzer=list, **options)
    rows, terms = vectorizer.fit_transform(documents), vectorizer.get_feature_names_out()
    return [dict(zip(terms[row.indices], row.data)) for row in rows]


def ngrams(tokens: list[str], n: int) -> list[list[str]]:
    vectorizer = CountVectorizer(ngram_range=(n, n), tokenizer=list, lowercase=False)
    return [gram.split(" ") for gram in vectorizer.build_analyzer()(tokens)]


def svd(matrix: list[list[float]], k: int) -> dict[str, Any]:
    factors = randomized_svd(matrix, k, n_oversamples=len(matrix), random_state=0)
    return dict(zip(("u", "s", "vt"), factors))


def lsa(matrix: list[list[float]], k: int, power: float) -> Any:
    if power != 1 or len(matrix[0]) < 2:
        raise NotImplementedError("TruncatedSVD gives U·S only, and needs two columns")
    return decomposition.TruncatedSVD(k, random_state=0).fit_transform(matrix)


def neighbours(vectors: dict[str, list[float]], word: str, k: int) -> list[tuple[str, float]]:
    words = list(vectors)
    index = neighbors.NearestNeighbors(metric="cosine").fit(list(vectors.values()))
    [distances], [rows] = index.kneighbors([vectors[word]], min(k + 1, len(words)))
    return [(words[i], 1 - d) for i, d in zip(rows, distances) if words[i] != word][:k]


def average_precision(ranking: list[str], relevant: list[str]) -> Any:
    if not set(relevant) <= set(ranking):
        raise NotImplementedError("every relevant item must have a score")
    labels = [item in relevant for item in ranking]
    return metrics.average_precision_score(labels, range(len(ranking), 0, -1))


def naive_bayes(
    documents: list[list[str]], labels: list[str], query: list[str], k: float
) -> dict[str, float]:
    vectorizer = CountVectorizer(analyzer=list)
    model = MultinomialNB(alpha=k).fit(vectorizer.fit_transform(documents), labels)
    [scores] = model.predict_joint_log_proba(vectorizer.transform([query]))
    return dict(zip(model.classes_, scores))
