"""document_mean."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from random import Random

from vsem_ref.catalogue.batches.rows import summable
from vsem_ref.catalogue.shared import draws, sizes
from vsem_ref.catalogue.shared.arithmetic import distinct, fails_unless, same
from vsem_ref.catalogue.shared.faults import LOST_DIGITS, changed
from vsem_ref.formulas.counts import Document
from vsem_ref.formulas.documents import document_mean, document_sum
from vsem_ref.formulas.vectors import Embedding, Vector, mean, norm, scale, unit, unit_or_nan
from vsem_ref.oracle.definition import (
    Assessment,
    Axis,
    Choice,
    Conventions,
    Crossing,
    Expected,
    Fault,
    Group,
    Mismatch,
    Op,
    Option,
    Property,
    Record,
    Shape,
    Tolerance,
    Trial,
    Values,
    Verdict,
)
from vsem_ref.oracle.definition.values import is_number, leaves, show

Change = Callable[[Vector], Vector]
SHORTEST = 0.1  # No guard under a length is modelled. Beside this, any usual one is in rounding.
_DIMENSIONS = [*sizes.dimensions(), sizes.PAST_16_BITS]

DIVISOR = Choice[Callable[[int, int], int]](
    "divisor",
    {
        "known": Option("the tokens that have a vector", lambda known, tokens: known),
        "all": Option("all tokens: an unknown one is a zero vector", lambda known, tokens: tokens),
    },
)
WORDS = Choice[Change](
    "words",
    {
        "given": Option("the vectors as they are", same),
        "unit": Option("each is scaled to length 1 first, as in gensim", unit),
    },
)
RESULT = Choice(
    "result",
    {
        "mean": Option("the mean as it is", False),
        "unit": Option(
            "the mean is scaled to length 1, as by gensim's post_normalize",
            True,
            was=["result-normalised"],
        ),
    },
)


@dataclass(frozen=True)
class Steps(Record):
    word: Change = same
    divisor: Callable[[int, int], int] = DIVISOR.options["known"].step
    to_unit: bool = False
    needs_every_word: bool = False


def steps(chosen: Conventions) -> Steps:
    return Steps(WORDS.of(chosen), DIVISOR.of(chosen), RESULT.of(chosen))


def variant(steps: Steps, tokens: Document, vectors: Embedding) -> Vector:
    known = [token for token in tokens if token in vectors]
    fails_unless(len(known) == len(tokens) or not steps.needs_every_word)
    if not known:
        return document_mean(tokens, vectors)
    total = document_sum(known, {token: steps.word(vectors[token]) for token in set(known)})
    value = scale(total, 1 / steps.divisor(len(known), len(tokens)))
    return unit_or_nan(value) if steps.to_unit else value


def model(
    steps: Steps,
    formula: Callable[[Document, Embedding], Vector],
    tokens: Document,
    vectors: Embedding,
) -> Expected:
    value, known = formula(tokens, vectors), [token for token in tokens if token in vectors]
    if not known:
        holds = Property(_is_nothing, lambda tolerance: {"rule": "nothing"})
        return Expected(value, holds=holds, refusable=True)
    rows = {token: steps.word(vectors[token]) for token in set(known)}
    largest = max(max(map(abs, row)) for row in [value, *rows.values()])
    is_scaled = steps.to_unit or steps.word is not same  # A length sums over the dimensions.
    terms = len(known) + len(value) if is_scaled else len(known)
    slack = (terms + 8) * largest
    if steps.to_unit:  # Scaling up a short mean scales up its errors.
        slack *= 2 / min(1, norm(mean([rows[token] for token in known])) or math.inf)
    return Expected(value, slack, terms=terms)


def _is_nothing(answer: object, tolerance: Tolerance) -> None:
    """A mean of no vectors has no value. Ours is zeros, NumPy's one NaN, and some code's None."""
    for x in leaves(answer):
        if not (x is None or (is_number(x) and (x == 0 or math.isnan(x)))):
            raise Mismatch(f"no token has a vector, but the result holds {show(x)}")


def _nan_for_nothing(
    steps: Steps, tolerance: Tolerance, results: Mapping[Trial, Expected]
) -> Iterator[Assessment]:
    answers = [trial.answer for trial in results if _edge(**trial.case.args)]
    if any(is_number(x) and math.isnan(x) for x in leaves(answers)):
        advice = "A text without a known word gives NaN. A zero vector or an error would be safer."
        yield Assessment(Verdict.CONFORMS, advice)


def _groups() -> Iterator[Group]:
    vectors = {"aa": [1, 0], "bb": [0, 3]}
    texts = ["aa", "bb"], ["aa", "aa", "bb"], ["aa", "constructor", "bb"]
    yield Group("plain", "repeated, unknown and reserved tokens", [(t, vectors) for t in texts])
    purpose = "what is answered when no token has a vector"
    yield Group("unknown", purpose, [(t, vectors) for t in ([], ["cc"], ["cc", "dd"])])


def _draw(random: Random, size: int) -> Values:
    words = draws.words(size + 2)
    tokens = draws.text(random, words, random.randint(1, 3 * size))
    return tokens, dict(zip(words[1:], draws.points(random, size, random.randint(2, size))))


def _long_vectors(random: Random, length: int) -> Values:
    return ["aa", "bb", "aa"], {word: sizes.eighths(random, length) for word in ("aa", "bb")}


def _long_text(random: Random, length: int) -> Values:
    """The last token has a dimension to itself, so that its loss shows however long the text is."""
    vectors = {"aa": [1, 0, 0], "bb": [2, 7, 0], "cc": [1, 1, 100]}
    return [*random.choices(["aa", "bb", "dd"], k=length - 1), "cc"], vectors


def _many_words(random: Random, count: int) -> Values:
    words = draws.words(count)
    vectors = {word: [i % 97 + 1, i // 1000] for i, word in enumerate(words)}
    return [words[0], *random.choices(words, k=4), words[-1]], vectors


def _like_prose(random: Random, shape: Shape) -> Values:
    """Common words repeat and one word in ten is unknown. So is a whole stretch of the text."""
    length, count, dimensions = shape
    words = draws.words(count + count // 10 + 1)
    known, unknown = words[:count], words[count:]
    tokens = draws.text(random, random.sample(words, len(words)), length)
    tokens[length // 4 : length // 2] = random.choices(unknown, k=length // 2 - length // 4)
    tokens[-1] = known[-1]
    return tokens, dict(zip(known, summable(random, count, dimensions)))


def _work(shape: Shape) -> float:
    length, count, dimensions = shape
    return (length / 4 + count) * (8 + dimensions)


_CROSSED = {"tokens": (5, 283, 8209), "words": (5, 139, 4219), "dimensions": (3, 37, 768)}


def _edge(tokens: Document, vectors: Embedding) -> str:
    return "" if any(token in vectors for token in tokens) else "texts without a known word"


def _ordinary(tokens: Document, vectors: Embedding) -> bool:
    rows = vectors.values()
    return not _edge(tokens, vectors) and draws.in_range(*rows) and min(map(norm, rows)) >= SHORTEST


def _realistic() -> Iterator[Values]:
    """Sentences in which about one token in ten has no vector, and vectors as long as GloVe's."""
    random, words = Random(0), draws.words(40)
    vectors = {word: draws.vector(random, 50, random.uniform(1, 1.6)) for word in words[:30]}
    for _ in range(4):
        yield draws.text(random, words, 20), vectors


OP = Op(
    reference=document_mean,
    parameters=["tokens", "vectors"],
    vectors=["vectors"],
    groups=_groups,
    axes=[
        Axis("dimensions", sizes.width_of("vectors"), _long_vectors, _DIMENSIONS),
        Axis("tokens", sizes.length_of("tokens"), _long_text, sizes.ladder(8200), small=24),
        Axis("words", sizes.length_of("vectors"), _many_words, [1, 16, 300, sizes.PAST_16_BITS]),
    ],
    crossings=[Crossing("crossed", "text like prose", _like_prose, _CROSSED, 290_000, _work)],
    draw=_draw,
    draws={3: 25, 8: 15, 40: 1},
    ordinary=_ordinary,
    edge=_edge,
    traits=lambda tokens, vectors: {"a token has no vector": not vectors.keys() >= set(tokens)},
    realistic=_realistic,
    conventions=[DIVISOR, WORDS, RESULT],
    libraries={"gensim": {"words": "unit"}},
    steps=steps,
    variant=variant,
    model=model,
    review=_nan_for_nothing,
    faults=[
        Fault(
            "repeats-lost",
            "A repeated token counts once.",
            "Loop over the tokens, not over a set of them.",
            changed("tokens", distinct),
        ),
        Fault(
            "sum-for-mean",
            "The vectors are added and not averaged.",
            "Divide by their number.",
            Steps(divisor=lambda known, tokens: 1),
        ),
        Fault(
            "unknown-word-fails",
            "A token without a vector causes an error.",
            "Leave it out.",
            Steps(needs_every_word=True),
        ),
        *LOST_DIGITS,
    ],
)
