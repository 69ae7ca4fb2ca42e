"""A corpus as word vectors, by each of the lectures' methods."""

import math
from collections.abc import Callable, Collection, Sequence
from itertools import combinations
from random import Random
from statistics import fmean, median
from typing import NamedTuple

from vsem_ref.files.notices import notice
from vsem_ref.formulas import checks
from vsem_ref.formulas.counts import Document, Table
from vsem_ref.formulas.pmi import sparse_ppmi
from vsem_ref.formulas.training import keep_probability, sgns_train
from vsem_ref.formulas.vectors import Embedding, cosine
from vsem_ref.workflows.data import spaces
from vsem_ref.workflows.data.corpus import Corpus, frequent
from vsem_ref.workflows.data.effort import Watcher, forewarn

SPARSE, FACTORISED, TRAINED = ("tfidf", "ppmi"), ("lsa", "ppmi-svd"), ("sgns", "cbow")

# All vectors first move the same way, and part only after some hundred thousand tokens. So a small
# corpus is read again and again. The most epochs are for a toy, which would be read without end.
TOKENS_TO_PART, LEAST_EPOCHS, MOST_EPOCHS = 400_000, 3, 500
# A small vocabulary parts sooner, so it needs no further epochs if the least already train the
# average word this often.
USES_TO_PART = 400
# A short run needs long steps to get anywhere. From here on, word2vec's own do better.
LONG_RUN = 2_000_000  # tokens, over all epochs
SHORT_RUN_RATE, LONG_RUN_RATE = 0.1, 0.05
CBOW_BOOST = 2.5  # CBOW takes one step for a whole window, and shares it among the window's words.

ROUGH = 0.01  # an SVD's residual. Word vectors need the subspace, and not its last digits.
ALIKE = 0.9  # With a higher median cosine between words, their neighbours are mostly noise.
MOST_NUMBERS = 10**8  # words × dimensions. In training, each takes 64 bytes.


class Settings(NamedTuple):
    method: str = "sgns"
    dimension: int = 50
    window: int = 2
    min_count: int = 5
    tf: str = "log"
    pmi: str = "table"  # where its probabilities come from: the table's sums, or counts of tokens
    alpha: float | None = None  # Unless it is given, it is the usual one.
    negatives: int = 5
    epochs: int | None = None  # This and the rate are chosen from the corpus, unless given.
    rate: float | None = None
    subsample: float = 1e-3
    seed: int = 0

    @property
    def smoothing(self) -> float:
        return spaces.ALPHA if self.alpha is None else self.alpha


class Trained(NamedTuple):
    vectors: Embedding
    epochs: int
    rate: float


def check(settings: Settings) -> None:
    """Whoever asks for the slides' formula must not get another without knowing."""
    if settings.tf == "raw" and settings.method not in ("tfidf", "lsa"):
        raise ValueError(f"--method {settings.method} has no tf, so --tf does not apply")
    if settings.pmi == "tokens" and settings.method not in ("ppmi", "ppmi-svd"):
        raise ValueError(f"--method {settings.method} has no PMI, so --pmi does not apply")
    if settings.pmi == "tokens" and settings.alpha not in (None, 1):
        raise ValueError("--pmi tokens does not smooth the contexts, so --alpha does not apply")


def sparse(corpus: Corpus, settings: Settings) -> Table:
    """tf-idf or PPMI, for the words that have a weight."""
    if settings.method == "tfidf":
        bags = corpus.bags()
        words = list(frequent(bags.values(), settings.min_count))
        rows = spaces.tfidf_rows(bags, words, spaces.TF[settings.tf])
    else:
        _, rows = counts_and_ppmi(corpus, settings)
    spaces.require_weights(rows.values(), settings.method)
    return {word: row for word, row in rows.items() if any(row.values())}


def factorised(corpus: Corpus, settings: Settings, watch: Watcher) -> Embedding:
    advice, dimension = "raise --min-count or lower --dimension to shorten it", settings.dimension
    if settings.method == "lsa":
        words, documents = _words_and_tfidf(corpus, settings)
        forewarn(spaces.effort(documents, len(words), dimension), advice)
        return spaces.lsa_vectors(documents, words, dimension, watch)
    rows = counts_and_ppmi(corpus, settings)[1]  # The counts are not kept through the SVD.
    forewarn(spaces.effort(rows.values(), len(rows), dimension), advice)
    return spaces.reduced(rows, dimension, ROUGH, watch)


def counts_and_ppmi(corpus: Corpus, settings: Settings) -> tuple[Table, Table]:
    sentences = corpus.sentences()
    words = frequent(sentences, settings.min_count)
    together = spaces.count_rows(sentences, list(words), settings.window)
    if settings.pmi == "tokens":
        return together, spaces.token_ppmi_rows(together, words, sum(map(len, sentences)))
    return together, sparse_ppmi(together, settings.smoothing)


def trained(corpus: Corpus, settings: Settings, watch: Callable[[float, float], None]) -> Trained:
    """SGNS or CBOW. `watch` is told the share of the work that is done, and each step's loss."""
    sentences = corpus.sentences()
    words = frequent(sentences, settings.min_count)
    _check_trainable(sentences, words, settings)
    epochs, rate = schedule(sum(map(len, sentences)), list(words.values()), settings)
    forewarn(
        epochs * _epoch_effort(sentences, settings),
        "lower --epochs or --dimension, or train with gensim",
    )
    model = sgns_train(
        sentences,
        dimension=settings.dimension,
        window=settings.window,
        negatives=settings.negatives,
        alpha=settings.smoothing,
        epochs=epochs,
        rate=rate,
        seed=settings.seed,
        cbow=settings.method == "cbow",
        min_count=settings.min_count,
        subsample=settings.subsample or None,
        dynamic_window=True,
        watch=watch,
    )
    if (usual := median_cosine(model.inputs)) > ALIKE:
        notice(
            f"the vectors are nearly all alike, with a median cosine of {usual:.3f};"
            " raise --epochs or --rate, or use more text"
        )
    return Trained(model.inputs, epochs, rate)


def schedule(tokens: int, counts: Sequence[int], settings: Settings) -> tuple[int, float]:
    """The epochs and the rate: as given, or else to suit the corpus and the method."""
    enough = math.ceil(TOKENS_TO_PART / tokens)
    if LEAST_EPOCHS * _uses_in_an_epoch(counts, settings.subsample) >= USES_TO_PART:
        enough = LEAST_EPOCHS
    epochs = settings.epochs or min(max(enough, LEAST_EPOCHS), MOST_EPOCHS)
    if settings.rate is not None:
        return epochs, settings.rate
    rate = SHORT_RUN_RATE if tokens * epochs < LONG_RUN else LONG_RUN_RATE
    return epochs, rate * CBOW_BOOST if settings.method == "cbow" else rate


def median_cosine(vectors: Embedding, sample: int = 100) -> float:
    """Between two words, over the pairs of a sample of them."""
    chosen = Random(0).sample(list(vectors.values()), min(sample, len(vectors)))
    return median(cosine(v, w) for v, w in combinations(chosen, 2))


def _words_and_tfidf(
    corpus: Corpus, settings: Settings
) -> tuple[list[str], list[dict[str, float]]]:
    bags = corpus.bags().values()
    words = list(frequent(bags, settings.min_count))
    return words, spaces.tfidf_of(bags, words, spaces.TF[settings.tf])


def _check_trainable(
    sentences: Sequence[Document], words: Collection[str], settings: Settings
) -> None:
    if not any(len({word for word in sentence if word in words}) > 1 for sentence in sentences):
        raise ValueError(
            "no word has a context: a window ends with its line, and no line holds two different"
            " words that reach --min-count"
        )
    if len(words) * settings.dimension > MOST_NUMBERS:
        raise ValueError(
            f"{len(words):,} words of {settings.dimension:,} dimensions are over the limit of"
            f" {MOST_NUMBERS:,} numbers; lower --dimension or raise --min-count"
        )


def _uses_in_an_epoch(counts: Sequence[int], subsample: float) -> float:
    """Of the average word, after subsampling."""
    if not subsample:
        return fmean(counts)
    chances = keep_probability(counts, checks.positive("subsample", subsample))
    return fmean(count * chance for count, chance in zip(counts, chances))


def _epoch_effort(sentences: Sequence[Document], settings: Settings) -> int:
    """About how many multiplications an epoch takes. A step has a fixed cost, of ten or so."""
    steps_a_token = 1 if settings.method == "cbow" else settings.window + 1
    steps = sum(len(sentence) * min(steps_a_token, len(sentence)) for sentence in sentences)
    return steps * (settings.dimension + 10) * 2 * (settings.negatives + 2)
