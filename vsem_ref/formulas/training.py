"""word2vec's training loop: the SGNS or CBOW step, repeated over a corpus."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from random import Random
from typing import NamedTuple

from vsem_ref.formulas import checks
from vsem_ref.formulas.cbow import cbow_update
from vsem_ref.formulas.counts import Document, context
from vsem_ref.formulas.orthogonal import random_vector
from vsem_ref.formulas.sgns import Weights, loss, noise_sampler, sgns_update
from vsem_ref.formulas.vectors import Vector, scale

Watcher = Callable[[float, float], None]  # is told the share of the work done, and a step's loss

LEAST_RATE = 1e-4  # as a share of the first, so that the last words teach something, as in word2vec
# Sound dot products stay below about 100. One this large is on its way to overflow.
DIVERGED = 1e30


class Model(NamedTuple):
    inputs: dict[str, list[float]]  # the word vectors that people keep
    outputs: dict[str, list[float]]


def keep_probability(counts: Vector, threshold: float = 1e-3) -> list[float]:
    """Subsampling: a token of relative frequency f stays with chance min(1, √(t/f) + t/f).

    >>> [round(p, 3) for p in keep_probability([4, 1, 5], threshold=0.1)]
    [0.75, 1.0, 0.647]
    """
    counts, threshold = checks.counts("counts", counts), checks.positive("threshold", threshold)
    total = math.fsum(counts)
    # A word that never occurs is rarer than any threshold.
    ratios = [threshold / (count / total) if count else math.inf for count in counts]  # t/f
    return [min(1.0, uncapped_chance(ratio)) for ratio in ratios]


def uncapped_chance(ratio: float) -> float:
    """√(t/f) + t/f, from t/f. It is above 1 for the rare words, which always stay."""
    return math.sqrt(ratio) + ratio


def decayed(rate: float, done: float) -> float:
    """The rate falls in a straight line, to a ten-thousandth of itself.

    >>> decayed(0.1, done=0.5)
    0.05
    """
    return rate * max(LEAST_RATE, 1 - done)


def sgns_train(
    sentences: Sequence[Document],
    dimension: int = 50,
    window: int = 2,
    negatives: int = 5,
    alpha: float = 0.75,
    epochs: int = 5,
    rate: float = 0.025,
    seed: int = 0,
    *,
    cbow: bool = False,
    min_count: int = 1,
    subsample: float | None = None,
    dynamic_window: bool = False,
    watch: Watcher | None = None,
) -> Model:
    """Train word vectors. The same seed gives the same vectors; the most frequent word is first.

    The options after `seed` are word2vec.c's. Rare and subsampled words go before windows are
    taken, and a dynamic window draws its radius from 1 to `window` at each position.

    >>> model = sgns_train([["a", "b"], ["c", "d"]] * 50, dimension=4, negatives=1, rate=0.2)
    >>> from vsem_ref.formulas.vectors import dot
    >>> dot(model.inputs["a"], model.outputs["b"]) > 0 > dot(model.inputs["a"], model.outputs["d"])
    True
    """
    checks.texts("sentences", sentences)
    sizes = {"dimension": dimension, "window": window, "negatives": negatives, "epochs": epochs}
    for name, size in {**sizes, "min_count": min_count}.items():
        checks.integer(name, size, least=1)
    rate, random = checks.positive("rate", rate), Random(checks.integer("seed", seed))

    counts = _frequent(sentences, min_count)
    draw_noise = noise_sampler(list(counts.values()), alpha, random)
    thin = _thinner(counts, subsample, random)
    weights = _initial_weights(len(counts), dimension, random)

    taught = False
    for done, words, position in _positions(sentences, epochs, thin):
        radius = random.randint(1, window) if dynamic_window else window
        word, contexts = words[position], context(words, position, radius)
        if not contexts:
            continue
        eta = decayed(rate, done)
        if cbow:  # The contexts together predict the word.
            scores = cbow_update(weights, contexts, [word, *draw_noise(negatives)], eta)
        else:  # The word predicts each of its contexts.
            for positive in contexts:
                scores = sgns_update(weights, word, [positive, *draw_noise(negatives)], eta)
        taught = True
        if not max(map(abs, scores)) < DIVERGED:  # NaN fails this too.
            raise ValueError(f"training diverged: a rate of {rate} is too high")
        if watch:
            watch(done, loss(scores))
    if not taught:
        raise ValueError(f"subsampling at {subsample} left no word with a context to learn from")
    return Model(dict(zip(counts, weights.inputs)), dict(zip(counts, weights.outputs)))


def _frequent(sentences: Sequence[Document], min_count: int) -> dict[str, int]:
    """The words to learn and their counts, the most frequent first."""
    everything = Counter(chain.from_iterable(sentences))
    counts = {word: count for word, count in everything.most_common() if count >= min_count}
    if not counts:
        raise ValueError(f"no word occurs {min_count} or more times")
    if all(sum(word in counts for word in sentence) < 2 for sentence in sentences):
        kind = "words" if min_count == 1 else f"words that occur {min_count} or more times"
        raise ValueError(f"no word has a context to learn from: no sentence holds two {kind}")
    return counts


def _thinner(
    counts: dict[str, int], subsample: float | None, random: Random
) -> Callable[[Document], list[int]]:
    """A function from a sentence to the row numbers of the words that stay in it this time."""
    row = {word: i for i, word in enumerate(counts)}
    chances = None
    if subsample is not None:
        chances = keep_probability(list(counts.values()), checks.positive("subsample", subsample))

    def thin(sentence: Document) -> list[int]:
        rows = [row[word] for word in sentence if word in row]
        return [i for i in rows if random.random() < chances[i]] if chances else rows

    return thin


def _initial_weights(words: int, dimension: int, random: Random) -> Weights:
    """Small, random inputs and outputs of 0. If both were 0, every gradient would be 0 too."""
    return Weights(
        inputs=[scale(random_vector(dimension, random), 1 / dimension) for _ in range(words)],
        outputs=[[0.0] * dimension for _ in range(words)],
    )


def _positions(
    sentences: Sequence[Document], epochs: int, thin: Callable[[Document], list[int]]
) -> Iterator[tuple[float, list[int], int]]:
    """Each position of each thinned sentence in each epoch, after the share of the work done."""
    seen, total = 0, epochs * sum(map(len, sentences))
    for _ in range(epochs):
        for sentence in sentences:
            words = thin(sentence)
            for position in range(len(words)):
                yield (seen + position / len(words) * len(sentence)) / total, words, position
            seen += len(sentence)
