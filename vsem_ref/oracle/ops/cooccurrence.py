"""cooccurrence and ngrams: the two ops that slide a window."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, product, repeat
from random import Random
from typing import Any

from vsem_ref.formulas import counts, text
from vsem_ref.formulas.counts import Document
from vsem_ref.oracle.compare import Expected, Sparse
from vsem_ref.oracle.op import Choice, Group, Op, fault
from vsem_ref.oracle.ops import draws
from vsem_ref.oracle.ops.common import (
    ROUNDED,
    Step,
    changed,
    each_changed,
    narrow_counts,
    need,
    same,
    summed,
)

WEIGHTING = {
    "flat": ("each position adds 1", lambda d, window: 1),
    "harmonic": ("a position at distance d adds 1/d, as in GloVe", lambda d, window: 1 / d),
    "linear": (
        "it adds (window − d + 1) / window, as word2vec does on average",
        lambda d, window: (window - d + 1) / window,
    ),
    "ramp": ("it adds window − d + 1, as in HAL", lambda d, window: window - d + 1),
}
DIRECTION = {
    "both": ("contexts on both sides", (1, 1)),
    "right": ("only the contexts after the word", (0, 1)),
    "left": ("only the contexts before the word", (1, 0)),
}


def model(
    sentences: Sequence[Document],
    window: int,
    *,
    weighting: Step,
    direction: tuple[int, int],
    span: Step = lambda i, n, left, right: range(max(0, i - left), min(n, i + right + 1)),
    counted: Step = lambda s, i, j: i != j,
    position: Step = lambda s, i: i,
    keep: Step = lambda s, found: found,
    gather: Step = chain.from_iterable,
    store: Step = same,
) -> Expected:
    left, right = (window * side for side in direction)
    pairs = (
        [
            (s[i], s[j], i - j)
            for i in map(position, repeat(s), range(len(s)))
            for j in keep(s, [j for j in span(i, len(s), left, right) if counted(s, i, j)])
        ]
        for s in sentences
    )
    seen: Counter[tuple[str, str, int]] = Counter(gather(pairs))
    sums: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (word, context, offset), times in seen.items():
        sums[word][context] += times * weighting(abs(offset), window)
    table = Sparse({w: Sparse({c: store(n) for c, n in row.items()}) for w, row in sums.items()})
    # Whole numbers add up exactly; fractions round once for each term.
    exact = all(type(n) is int for row in sums.values() for n in row.values())
    slack = defaultdict(
        float,
        {
            w: 0 if exact else (2 + summed(int(window * max(row.values())))) * max(row.values())
            for w, row in sums.items()
        },
    )
    return Expected(table, slack, refusable=not any(sentences))


def fixed() -> Iterator[Group]:
    line = ["aa", "bb", "cc", "dd", "ee", "ff", "gg"]
    yield Group(
        "reach",
        "how far the window reaches, and how it weighs",
        [([line[:n]], w) for n in (4, 7) for w in (2, 3, 5, 9)],
    )
    short = [list(s) for n in range(5) for s in product(["aa", "bb"], repeat=n)]
    yield Group(
        "tiny",
        "every short sentence: repeats and ends",
        [([s], w) for s in short for w in (1, 2, 3)],
    )
    yield Group(
        "boundary",
        "windows that cross sentences",
        [([a, b], 2) for a in short[:7] for b in short[:7]],
    )
    yield Group(
        "reserved",
        "a token that a language treats as its own",
        [([[w, "aa", w]], 2) for w in draws.WORDS],
    )
    alike = [
        ["ab", "cde"],
        ["abc", "de"],
        ["internationalisation", "cat"],
        ["internationalisations", "cats"],
    ]
    yield Group("alike", "tokens matched by part, or pairs keyed by joining them", [(alike, 1)])
    yield Group(
        "wide",
        "a cap on the window, the sentence or the vocabulary",
        [([draws.words(40)], 25), ([draws.words(1100)], 1)],
    )
    yield Group(
        "many",
        "counts that outgrow 8 bits, float16 or 16 bits",
        [
            *(([["aa", "bb"] * n], 1) for n in (64, 70, 128, 140, 1024, 1030)),
            ([["aa"] * 14] * 365, 13),
        ],
    )


def draw(random: Random, size: int) -> list[Any]:
    return [draws.corpus(random, size), random.randint(1, 6)]


def _span(before: int, after: int) -> dict[str, Step]:
    return {
        "span": lambda i, n, a, b: range(
            max(0, i - a - before * (a > 0)), min(n, i + b + 1 + after * (b > 0))
        )
    }


def _mirrored(table: Any) -> Any:
    """A triangle, mirrored. Whichever way the words were numbered, each pair is in one cell."""
    need(
        not any(
            c != w and table.get(c, {}).get(w)
            for w, row in table.items()
            for c, n in row.items()
            if n
        )
    )
    full = defaultdict(dict, {w: dict(row) for w, row in table.items()})
    for w, row in table.items():
        for c, n in row.items():
            full[c][w] = full[c].get(w) or n
    return dict(full)


def _overwriting(depth: int, sentences: Any) -> Any:
    """Each sentence replaces the cells (2), the rows (1) or the table (0) that it has."""
    table: dict[Any, list[Any]] = {}
    for pairs in sentences:
        parts = defaultdict(list)
        for pair in pairs:
            parts[pair[:depth]].append(pair)
        table |= parts if depth else {(): pairs}
    return chain(*table.values())


def _triangle(diagonal: int) -> dict[str, Step]:
    def undo(args: Any, table: Any) -> Any:
        full = _mirrored(table)
        return {
            w: {c: n * (diagonal if c == w else 1) for c, n in row.items()}
            for w, row in full.items()
        }

    return {"undo": undo}


FAULTS = [
    fault(
        "short-right-window",
        "The window reaches one token less to the right than to the left.",
        "End the range at i + window + 1.",
        _span(0, -1),
    ),
    fault(
        "window-off-by-one",
        "The window reaches one token too far, or not far enough.",
        "Take the positions from i − window to i + window, both included.",
        *(_span(a, b) for a, b in [(-1, -1), (1, 1), (-1, 0), (0, 1), (1, 0)]),
    ),
    fault(
        "window-halved",
        "The window is read as a total width, or doubled.",
        "It is the reach on each side.",
        changed("window", lambda w: w // 2),
        changed("window", lambda w: max(1, w // 2)),
        changed("window", lambda w: 2 * w),
    ),
    fault(
        "window-fixed",
        "The window is a constant, or is capped.",
        "Use the argument as it is.",
        *(changed("window", lambda w, n=n: n) for n in (1, 2, 5)),
        *(changed("window", lambda w, n=n: min(w, n)) for n in (2, 3, 4, 5, 8, 10, 16)),
    ),
    fault(
        "crosses-sentences",
        "Windows run on from one sentence into the next.",
        "Slide the window over each sentence alone.",
        before=lambda sentences, window: {"sentences": [list(chain(*sentences))], "window": window},
    ),
    fault(
        "counts-itself",
        "A position counts as its own context.",
        "Skip j = i.",
        counted=lambda s, i, j: True,
    ),
    fault(
        "same-word-skipped",
        "Other positions that hold the same word are skipped.",
        "Compare positions, not words.",
        counted=lambda s, i, j: s[i] != s[j],
    ),
    fault(
        "same-word-counted-once",
        "A pair of equal words adds 1 where it should add 2.",
        "Each of the two positions sees the other.",
        counted=lambda s, i, j: i < j or s[i] != s[j],
    ),
    fault(
        "one-triangle",
        "Each pair is stored in one cell and never mirrored.",
        "Add to both [word][context] and [context][word].",
        _triangle(1),
        _triangle(2),
    ),
    fault(
        "counted-twice",
        "Each pair is counted from both sides and then mirrored too.",
        "Look both ways or mirror, not both.",
        store=lambda n: 2 * n,
    ),
    fault(
        "negative-index",
        "At the start of a sentence the window's index goes below 0.",
        "Start it at max(0, i − window).",
        {"span": lambda i, n, a, b: [j for j in range(i - a, min(n, i + b + 1)) if j >= -n]},
        {"span": lambda i, n, a, b: range(i - a, min(n, i + b + 1))},
        {"span": lambda i, n, a, b: [*range(n)[i - a : i], *range(n)[i : i + b + 1]]},
        {"span": lambda i, n, a, b: range(n)[i - a : i + b + 1]},
    ),
    fault(
        "end-never-context",
        "The first or the last token of a sentence is never a context.",
        "Let j run from 0 to n − 1.",
        {"counted": lambda s, i, j: i != j > 0},
        {"counted": lambda s, i, j: i != j < len(s) - 1},
    ),
    fault(
        "dropped-token",
        "The first or the last token of each sentence is lost.",
        "Loop over all the tokens.",
        each_changed("sentences", lambda s: s[:-1]),
        each_changed("sentences", lambda s: s[1:]),
        {"counted": lambda s, i, j: j != i < len(s) - 1},
    ),
    fault(
        "full-windows-only",
        "Words too near an end for a whole window are skipped.",
        "Cut the window short there.",
        span=lambda i, n, a, b: range(i - a, i + b + 1) if a <= i < n - b else (),
    ),
    fault(
        "first-position-used",
        "A repeated word takes the window of its first position.",
        "Loop over positions; do not search for the word.",
        position=lambda s, i: s.index(s[i]),
    ),
    fault(
        "distance-off-by-one",
        "Distance weights start from the wrong distance.",
        "An adjacent word is at distance 1.",
        {"weighting": lambda d, window: 1 / (d + 1)},
        {"weighting": lambda d, window: (window - d) / window},
    ),
    fault(
        "presence-only",
        "A pair counts once, however often it occurs.",
        "Add to the cell; do not set it.",
        store=lambda n: 1,
    ),
    fault(
        "once-per-window",
        "A context that occurs twice in a window counts once.",
        "Count positions, not a set of words.",
        keep=lambda s, found: {s[j]: j for j in found}.values(),
    ),
    fault(
        "sentences-overwrite",
        "A sentence's counts replace those of earlier sentences.",
        "Add them to one table.",
        *({"gather": partial(_overwriting, depth)} for depth in (2, 1, 0)),
    ),
    fault(
        "repeated-index-once",
        "Pairs are added through an index array, so a repeated one counts once in a sentence.",
        "Use numpy.add.at.",
        *(
            {
                "gather": lambda lists, key=key: [
                    p for pairs in lists for p in {key(p): p for p in pairs}.values()
                ]
            }
            for key in (same, lambda p: p[:2])
        ),
    ),
    fault(
        "sentence-truncated",
        "Tokens past a fixed length are left out.",
        "Read each sentence to its end.",
        *(
            each_changed("sentences", lambda s, n=n: s[:n])
            for n in (50, 64, 100, 128, 256, 512, 1000, 1024)
        ),
    ),
    *narrow_counts("store"),
    ROUNDED,
]

COOCCURRENCE = Op(
    counts.cooccurrence,
    model,
    fixed,
    draw,
    FAULTS,
    conventions={"weighting": Choice(WEIGHTING), "direction": Choice(DIRECTION)},
    libraries={"GloVe": {"weighting": "harmonic"}, "NLTK": {"direction": "right"}},
    sizes={3: 60, 8: 20, 25: 2},
    ordinary=lambda sentences, window: (
        any(sentences)
        and window <= 100
        and all(t.isascii() and t.isalpha() for t in chain(*sentences))
    ),
)


def ngrams_model(
    tokens: Document,
    n: int,
    *,
    starts: Step = lambda length, n: range(length - n + 1),
    finish: Step = same,
) -> Expected:
    return Expected(finish([list(tokens[i : i + n]) for i in starts(len(tokens), n)]))


NGRAMS = Op(
    text.ngrams,
    ngrams_model,
    fixed=lambda: [
        Group(
            "tiny",
            "the ends, and fewer than n tokens",
            product([draws.words(n) for n in range(6)], range(1, 5)),
        )
    ],
    draw=lambda random, size: [
        draws.text(random, draws.words(3), random.randint(0, 3 * size)),
        random.randint(1, 4),
    ],
    faults=[
        fault(
            "last-ngram-lost",
            "The last n-gram is missing.",
            "There are length − n + 1 of them.",
            starts=lambda length, n: range(length - n),
        ),
        fault(
            "short-ngrams",
            "Runs of fewer than n tokens are kept.",
            "Stop at length − n.",
            {"starts": lambda length, n: range(length)},
            {"starts": lambda length, n: range(max(length > 0, length - n + 1))},
            {"starts": lambda length, n: range(max(1, length - n + 1))},
        ),
        fault(
            "ngrams-do-not-overlap",
            "The window moves n tokens at a time.",
            "Move it by one.",
            starts=lambda length, n: range(0, length - n + 1, n),
        ),
        fault(
            "repeats-lost",
            "An n-gram that occurs again is left out.",
            "Return a list, not a set.",
            finish=lambda grams: [list(g) for g in dict.fromkeys(map(tuple, grams))],
        ),
    ],
)
