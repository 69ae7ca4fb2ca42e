"""The functions beside their peers, after checking that the results agree."""

import json
import math
from collections import Counter
from itertools import chain
from random import Random

import mpmath
import numpy as np
from gensim.corpora import Dictionary
from gensim.models import TfidfModel, Word2Vec
from nltk import BigramAssocMeasures, BigramCollocationFinder, TextCollection
from scipy.sparse.linalg import svds
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfVectorizer

from tests.data import real
from tests.tools.benchmarks.measure import allocated, duration, header, row, side_by_side
from vsem_ref import cooccurrence, cosine, sgns_train, svd, tfidf, tokenise
from vsem_ref.formulas.lsa import latent_space
from vsem_ref.formulas.pmi import sparse_ppmi
from vsem_ref.formulas.sgns import pairs
from vsem_ref.formulas.tfidf import raw_tf


def race(work, ours, peers, memory=False):
    """Each peer is a function, and a test that its result agrees with ours."""
    (result, *others), (seconds, *times) = side_by_side(ours, *(f for f, _ in peers.values()))
    ratios, megabytes = [], allocated(ours) if memory else 0
    for (name, (theirs, agrees)), other, time in zip(peers.items(), others, times):
        assert agrees(result, other), f"{work}: {name} disagrees"
        share = f" in {megabytes / allocated(theirs):.2g}× its memory" if memory else ""
        speed = float(f"{time / seconds:.2g}")
        ratios.append(f"{speed:g}× {name}{share}")
    row(work, duration(seconds), "; ".join(ratios))


def weighting(name, documents):
    def ours():
        return tfidf(documents, raw_tf, lambda df, n: math.log2(n / df))

    def total(rows):
        return sum(sum(weights.values()) for weights in rows)

    def gensim():
        words = Dictionary(documents)
        bags = [words.doc2bow(document) for document in documents]
        return list(TfidfModel(bags, normalize=False)[bags])

    def nltk():
        texts = TextCollection(documents)
        return [{t: texts.tf_idf(t, d) * len(d) for t in set(d)} for d in documents]

    def sklearn():
        return TfidfVectorizer(analyzer=lambda d: d, norm=None, smooth_idf=False).fit_transform(
            documents
        )

    tokens = sum(map(len, documents))
    peers = {
        "gensim": (gensim, lambda a, b: math.isclose(total(a), total(map(dict, b)))),
        "scikit-learn": (
            sklearn,
            lambda a, b: math.isclose(total(a) * math.log(2) + tokens, b.sum()),
        ),
    }
    if tokens < 10**5:  # NLTK scans the corpus once for each term.
        peers["NLTK"] = nltk, lambda a, b: math.isclose(total(a) * math.log(2), total(b))
    race(f"tf-idf, {name} ({tokens:,} tokens)", ours, peers, memory=True)


def counting(name, documents, window=2):
    tokens = list(chain(*documents))

    def pairs_of_nltk():
        forward = BigramCollocationFinder.from_words(tokens, window_size=window + 1).ngram_fd
        return forward + Counter({(c, w): n for (w, c), n in forward.items()})

    def ppmi_of_nltk():
        both, sums = pairs_of_nltk(), Counter()
        for (w, _), n in both.items():
            sums[w] += n
        total = sums.total()
        scores = (
            (w, c, BigramAssocMeasures.pmi(n, (sums[w], sums[c]), total))
            for (w, c), n in both.items()
        )
        return {(w, c): x for w, c, x in scores if x > 0}

    def agrees(table, flat):
        return all(abs(table[w].get(c, 0) - x) < 1e-9 for (w, c), x in flat.items())

    race(
        f"co-occurrence within ±{window}, {name}",
        lambda: cooccurrence([tokens], window),
        {"NLTK": (pairs_of_nltk, agrees)},
        memory=True,
    )
    race(
        "… with PPMI",
        lambda: sparse_ppmi(cooccurrence([tokens], window)),
        {"NLTK": (ppmi_of_nltk, agrees)},
    )


def linear_algebra():
    random = np.random.default_rng(0)
    (v, w), matrix = random.normal(size=(2, 300)).tolist(), random.normal(size=(30, 24)).tolist()
    exact = lambda: mpmath.fdot(v, w) / mpmath.norm(v) / mpmath.norm(w)  # noqa: E731
    race("cosine, 300 dimensions", lambda: cosine(v, w), {"mpmath": (exact, math.isclose)})
    peer = (
        lambda: mpmath.svd_r(mpmath.matrix(matrix)),
        lambda a, b: np.allclose(a.s, list(map(float, b[1]))),
    )
    race("SVD, 30 × 24", lambda: svd(matrix, 24), {"mpmath": peer})


def lsa(name, documents):
    rows = tfidf(documents)
    matrix = DictVectorizer().fit_transform(rows)
    peer = lambda: svds(matrix, 20), lambda a, b: np.allclose(a.s, b[1][::-1], rtol=1e-9)
    race(f"LSA, 20 dimensions of {name}", lambda: latent_space(rows, 20), {"SciPy's svds": peer})


def numpy_sgns(sentences, dimension=50, k=5, rate=0.025):
    counts, random = Counter(chain(*sentences)), np.random.default_rng(0)
    place, noise = (
        {w: i for i, w in enumerate(counts)},
        np.cumsum(np.array([*counts.values()]) ** 0.75),
    )
    inputs = (random.random((len(place), dimension)) - 0.5) / dimension
    outputs, labels = np.zeros_like(inputs), np.array([1] + [0] * k)
    for target, neighbour in chain.from_iterable(pairs(s, 2) for s in sentences):
        rows = [place[neighbour], *np.searchsorted(noise, random.random(k) * noise[-1])]
        w, c = inputs[place[target]], outputs[rows]
        errors = rate * (1 / (1 + np.exp(-c @ w)) - labels)
        np.subtract.at(outputs, rows, np.outer(errors, w))
        w -= errors @ c
    return place


def training(documents):
    sentences = Random(0).sample(documents, 100)
    count = sum(len(list(pairs(s, 2))) for s in sentences)
    options = {
        "vector_size": 50,
        "window": 2,
        "sg": 1,
        "sample": 0,
        "min_count": 1,
        "epochs": 1,
        "shrink_windows": False,
    }

    def same_words(a, b):  # The random numbers differ; spec/trainers.md compares what they learn.
        return a.inputs.keys() == b.keys()

    peers = {
        "a NumPy loop": (lambda: numpy_sgns(sentences), same_words),
        "gensim": (lambda: Word2Vec(sentences, **options).wv.key_to_index, same_words),
    }
    race(f"SGNS, {count:,} pairs in 50 dimensions", lambda: sgns_train(sentences, epochs=1), peers)


def main():
    articles = json.loads(real("retrieval/xquad.en.json").read_bytes())["data"]
    paragraphs = [tokenise(p["context"]) for article in articles for p in article["paragraphs"]]
    addresses = [tokenise(path.read_text("utf-8")) for path in sorted(real("sotu").iterdir())]
    plays = [tokenise(path.read_text("utf-8")) for path in sorted(real("shakespeare").iterdir())]
    header("Work", "Time", "Speed, as a multiple of the peer's")
    for measure in weighting, counting, lsa:
        measure("240 paragraphs", paragraphs)
        measure("237 addresses", addresses)
    weighting("37 plays", plays)
    counting("37 plays", plays, window=4)
    linear_algebra()
    training(paragraphs)
