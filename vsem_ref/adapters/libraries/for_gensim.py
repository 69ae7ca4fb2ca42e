"""gensim, with single steps of its compiled word2vec trainer."""

from importlib.metadata import version
from itertools import groupby
from random import Random
from types import SimpleNamespace

try:
    import numpy as np
    from gensim import corpora, models, similarities
except ModuleNotFoundError as error:
    raise SystemExit(f"{error}: run `pip install gensim`") from None

NAME = f"gensim {version('gensim')}"
CONVENTIONS: dict[str, dict[str, str | float]] = {
    **{
        op: {"precision": "float32"}
        for op in ("cosine", "pairwise_cosine", "neighbours", "analogy", "document_mean")
    },
    **{op: {"precision": "float32"} for op in ("sgns_step", "cbow_step")},
    # Both are stored as 32-bit whole numbers.
    "noise_distribution": {"precision": 2**-30},
    "keep_probability": {"precision": 2**-31},
}

Matrix = list[list[float]]
Vectors = dict[str, list[float]]
TOP = 2**31 - 1  # where the cumulative table of negatives ends


def _keyed(vectors: Vectors) -> models.KeyedVectors:
    keyed = models.KeyedVectors(len(next(iter(vectors.values()))))
    keyed.add_vectors(list(vectors), list(vectors.values()))
    return keyed


def _counted(counts: list[float], **options: object) -> models.Word2Vec:
    """An untrained model whose word i has the ith count. It leaves out words that never occur."""
    model = models.Word2Vec(min_count=1, sorted_vocab=0, **options)
    model.build_vocab_from_freq({str(i): count for i, count in enumerate(counts)})
    return model


def cosine(v: list[float], w: list[float]) -> object:
    return _keyed({"v": v, "w": w}).similarity("v", "w")


def pairwise_cosine(a: Matrix, b: Matrix) -> object:
    index = similarities.MatrixSimilarity([list(enumerate(v)) for v in b], num_features=len(b[0]))
    return index[[list(enumerate(v)) for v in a]]


def tfidf(documents: list[list[str]], **options: object) -> list[dict[str, float]]:
    terms = corpora.Dictionary(documents)
    model = models.TfidfModel(dictionary=terms, **options)
    return [{terms[i]: x for i, x in model[terms.doc2bow(tokens)]} for tokens in documents]


def pmi(counts: Matrix, alpha: float) -> Matrix:
    """The NPMI of `Phrases`, whose scorer takes the marginals as arguments."""
    if alpha != 1:
        raise NotImplementedError("alpha is fixed at 1")
    rows, columns = list(map(sum, counts)), list(map(sum, zip(*counts)))
    scorer, total = models.phrases.npmi_scorer, sum(rows)
    return [
        [scorer(word, context, n, None, 1, total) for n, context in zip(row, columns)]
        for row, word in zip(counts, rows)
    ]


def lsa(matrix: Matrix, k: int, power: float) -> object:
    if power != 1:
        raise NotImplementedError("LsiModel gives U·S or U only")
    rows = [list(enumerate(row)) for row in matrix]
    model = models.LsiModel(rows, num_topics=k, random_seed=0)
    return [[dict(model[row]).get(i, 0) for i in range(k)] for row in rows]


def noise_distribution(counts: list[float], alpha: float) -> object:
    model = _counted(counts, ns_exponent=alpha)
    shares = dict(zip(model.wv.index_to_key, np.diff(model.cum_table, prepend=0) / TOP))
    return [shares.get(str(i), 0) for i in range(len(counts))]


def keep_probability(counts: list[float], threshold: float) -> object:
    words = _counted(counts, sample=threshold).wv
    chances = dict(zip(words.index_to_key, words.expandos["sample_int"] / (2**32 - 1)))
    return [chances.get(str(i), 1) for i in range(len(counts))]


def neighbours(vectors: Vectors, word: str, k: int) -> object:
    return _keyed(vectors).most_similar(word, topn=k)


def analogy(vectors: Vectors, a: str, a_star: str, b: str, k: int) -> object:
    return _keyed(vectors).most_similar(positive=[a_star, b], negative=[a], topn=k)


def document_mean(tokens: list[str], vectors: Vectors) -> object:
    return _keyed(vectors).get_mean_vector(tokens)


def _rigged(negatives: list[int]) -> tuple[int, dict[int, int]]:
    """A state of gensim's generator, and a cumulative table, that draw just these negatives.

    The table gives each row one interval, so states are tried until the draws that must give the
    same row lie side by side.
    """
    random = Random(0)
    for _ in range(100_000):
        state = start = random.getrandbits(48)
        draws = {}
        for row in negatives:
            draws[(state >> 16) % TOP] = row
            state = (25214903917 * state + 11) % 2**48
        ends = [(row, max(run)) for row, run in groupby(sorted(draws), draws.__getitem__)]
        if len(draws) == len(negatives) and len(ends) == len(set(negatives)):
            return start, dict(ends) | {ends[-1][0]: TOP}
    raise NotImplementedError("gensim cannot be made to draw so many repeated negatives")


def cbow_step(
    inputs: Matrix,
    outputs: Matrix,
    context: list[int],
    positive: int,
    negatives: list[int],
    rate: float,
    **options: object,
) -> dict[str, object]:
    """Train on the positive followed by its context, with every other word's window shrunk to 0."""
    negatives = negatives or [positive]  # gensim must draw one, and skips this one.
    state, table = _rigged(negatives)
    order = list(dict.fromkeys([*table, *range(len(outputs))]))  # the output rows, as in the table
    n, words = len(context), max(len(inputs), len(outputs))
    shape = {"vector_size": len(inputs[0]), "window": n, "negative": len(negatives)}
    model = _counted([1] * words, sample=0, workers=1, alpha=rate, **shape, **options)
    model.wv.vectors[: len(inputs)] = inputs
    model.syn1neg[: len(outputs)] = [outputs[row] for row in order]
    model.cum_table[:] = [*table.values(), *[TOP] * (words - len(table))]
    answers = iter([*divmod(state, 2**24), [0, *[n] * n]])  # the state, then each window's cut
    model.random = SimpleNamespace(randint=lambda *limits: next(answers))
    sentence = [str(row) for row in [order.index(positive), *context]]
    model.train([sentence], total_examples=1, epochs=1, start_alpha=rate, end_alpha=rate)
    return {
        "inputs": model.wv.vectors[: len(inputs)],
        "outputs": model.syn1neg[np.argsort(order)],
    }


def sgns_step(
    inputs: Matrix, outputs: Matrix, target: int, positive: int, negatives: list[int], rate: float
) -> dict[str, object]:
    return cbow_step(inputs, outputs, [target], positive, negatives, rate, sg=1)


def sgns_train(
    sentences: list[list[str]],
    dimension: int,
    window: int,
    negatives: int,
    alpha: float,
    epochs: int,
    rate: float,
    seed: int,
) -> dict[str, object]:
    model = models.Word2Vec(
        sentences,
        sg=1,
        vector_size=dimension,
        window=window,
        shrink_windows=False,
        negative=negatives,
        ns_exponent=alpha,
        epochs=epochs,
        alpha=rate,
        seed=seed,
        min_count=1,
        sample=0,
        workers=1,
    )
    words = model.wv.index_to_key
    return {
        "inputs": dict(zip(words, model.wv.vectors)),
        "outputs": dict(zip(words, model.syn1neg)),
    }
