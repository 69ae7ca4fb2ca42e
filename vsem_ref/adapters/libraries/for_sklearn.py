"""scikit-learn."""

from importlib.metadata import version

from searching import Hits, Matrix, as_top_k, nearest_words

try:
    import numpy as np
    from sklearn import decomposition, metrics, neighbors
    from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
    from sklearn.naive_bayes import MultinomialNB
    from sklearn.utils.extmath import randomized_svd
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install scikit-learn`") from None

NAME = f"scikit-learn {version('scikit-learn')}"
CONVENTIONS: dict[str, dict[str, str | float]] = {
    "top_k": {"result": "distance"},
    "neighbours": {"result": "distance"},
    # Both are randomised, and approximate by design. These are the precisions that `--pin` finds.
    "svd": {"precision": 0.1},
    "lsa": {"precision": 0.001},
}


def cosine(v: list[float], w: list[float]) -> object:
    return metrics.pairwise.cosine_similarity([v], [w])[0, 0]


def euclidean(v: list[float], w: list[float]) -> object:
    return metrics.pairwise.euclidean_distances([v], [w])[0, 0]


def pairwise_cosine(a: Matrix, b: Matrix) -> object:
    return metrics.pairwise.cosine_similarity(a, b)


def tfidf(documents: list[list[str]], **options: object) -> list[dict[str, float]]:
    vectorizer = TfidfVectorizer(analyzer=list, **options)
    rows, terms = vectorizer.fit_transform(documents), vectorizer.get_feature_names_out()
    return [dict(zip(terms[row.indices], row.data)) for row in rows]


def ngrams(tokens: list[str], n: int) -> list[list[str]]:
    vectorizer = CountVectorizer(ngram_range=(n, n), tokenizer=list, lowercase=False)
    return [gram.split(" ") for gram in vectorizer.build_analyzer()(tokens)]


def svd(matrix: Matrix, k: int) -> dict[str, object]:
    factors = randomized_svd(np.array(matrix, float), k, random_state=0)
    return dict(zip(("u", "s", "vt"), factors))


def lsa(matrix: Matrix, k: int, power: float) -> object:
    if power != 1 or len(matrix[0]) < 2:
        raise NotImplementedError("TruncatedSVD gives U·S only, and needs two columns")
    return decomposition.TruncatedSVD(k, random_state=0).fit_transform(matrix)


def _search(queries: Matrix, vectors: Matrix, k: int) -> list[Hits]:
    index = neighbors.NearestNeighbors(metric="cosine").fit(vectors)
    return [zip(rows, distances) for distances, rows in zip(*index.kneighbors(queries, k))]


def top_k(queries: Matrix, vectors: Matrix, k: int) -> object:
    return as_top_k(_search(queries, vectors, k))


def neighbours(vectors: dict[str, list[float]], word: str, k: int) -> object:
    return nearest_words(_search, vectors, word, k)


def average_precision(ranking: list[str], relevant: list[str]) -> object:
    if not set(relevant) <= set(ranking):
        raise NotImplementedError("every relevant item must have a score")
    labels = [item in relevant for item in ranking]
    return metrics.average_precision_score(labels, range(len(ranking), 0, -1))


def ndcg(ranking: list[str], gains: dict[str, float], k: int) -> object:
    if len(set(ranking)) < max(len(ranking), 2):
        raise NotImplementedError("it takes one score for each of two items or more")
    truth = [gains.get(item, 0) for item in ranking]
    return metrics.ndcg_score([truth], [range(len(ranking), 0, -1)], k=k)


def naive_bayes(
    documents: list[list[str]], labels: list[str], query: list[str], k: float
) -> dict[str, float]:
    vectorizer = CountVectorizer(analyzer=list)
    model = MultinomialNB(alpha=k).fit(vectorizer.fit_transform(documents), labels)
    [scores] = model.predict_joint_log_proba(vectorizer.transform([query]))
    return dict(zip(model.classes_, scores))
