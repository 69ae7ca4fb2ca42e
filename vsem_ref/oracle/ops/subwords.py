"""bpe_merges and bpe_encode."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise, product
from random import Random
from typing import Any

from vsem_ref.formulas import subwords
from vsem_ref.formulas.subwords import END, Pair, merge, spell
from vsem_ref.oracle.compare import Expected
from vsem_ref.oracle.op import Choice, Group, Op, fault
from vsem_ref.oracle.ops.common import Step

ENDING = Choice(
    {
        "joined": ("</w> is joined to the last character", spell),
        "separate": ("</w> is a piece of its own", lambda word: [*word, END]),
        "none": ("the end of a word is not marked", list),
    }
)
TIES = {
    "last": ("a tie goes to the pair that sorts last", max),
    "first": ("a tie goes to the pair that sorts first", min),
    "earliest": ("a tie goes to the pair that was met first", lambda pairs: pairs[0]),
}


def _merge_once(pieces: list[str], pair: Pair) -> list[str]:
    at = [*pairwise(pieces), pair].index(pair)
    return [*pieces[:at], "".join(pair), *pieces[at + 2 :]] if at < len(pieces) - 1 else pieces


def _merge_as_text(pieces: list[str], pair: Pair) -> list[str]:
    return " ".join(pieces).replace(" ".join(pair), "".join(pair)).split()


def _merge_from_the_right(pieces: list[str], pair: Pair) -> list[str]:
    backwards = merge([piece[::-1] for piece in pieces[::-1]], (pair[1][::-1], pair[0][::-1]))
    return [piece[::-1] for piece in backwards[::-1]]


AS_TEXT = fault(
    "merge-ignores-boundaries",
    "A merge is a text replacement, so it also joins the ends of longer pieces.",
    "Match whole pieces.",
    join=_merge_as_text,
)
BACKWARDS = fault(
    "merged-from-the-right",
    "Overlapping pairs are merged from the right.",
    "Go from left to right.",
    join=_merge_from_the_right,
)


def merges_model(
    words: Mapping[str, int],
    limit: int,
    *,
    ending: Step,
    ties: Step,
    least: int,
    weight: Step = lambda count: count,
    pairs: Step = pairwise,
    join: Step = merge,
    extra: int = 0,
) -> Expected:
    spellings, merges = [ending(word) for word in words], []
    for _ in range(limit + extra):
        counts: Counter[Pair] = Counter()
        for pieces, count in zip(spellings, words.values()):
            for pair in pairs(pieces):
                counts[pair] += weight(count)
        if (most := max(counts.values(), default=0)) < least:
            break
        best = ties([pair for pair, count in counts.items() if count == most])
        merges.append(list(best))
        spellings = [join(pieces, best) for pieces in spellings]
    return Expected(merges)


def _words(random: Random, size: int) -> dict[str, int]:
    spelled = (
        "".join(random.choice("aabc") for _ in range(random.randint(2, 7))) for _ in range(size)
    )
    return {word: random.randint(1, 6) for word in spelled}


_SENNRICH = {"low": 5, "lower": 2, "newest": 6, "widest": 3}
BPE_MERGES = Op(
    subwords.bpe_merges,
    merges_model,
    fixed=lambda: [
        Group(
            "plain",
            "ties, overlaps and when to stop",
            product(
                [
                    _SENNRICH,
                    {"ab": 1},
                    {"aaaa": 2},
                    {"aaaaaa": 1, "ab": 3},
                    {"xabc": 2, "xa": 1, "xad": 9, "abd": 5},
                ],
                (1, 3, 20),
            ),
        )
    ],
    draw=lambda random, size: [_words(random, size), random.randint(1, 2 * size)],
    faults=[
        fault(
            "frequencies-ignored",
            "Each word counts once, however often it occurs.",
            "Weigh each pair by its word's count.",
            weight=lambda count: 1,
        ),
        fault(
            "pair-once-per-word",
            "A pair that is twice in a word counts once.",
            "Count every adjacent pair.",
            pairs=lambda pieces: dict.fromkeys(pairwise(pieces)),
        ),
        fault(
            "first-occurrence-only",
            "A merge joins only the first occurrence in each word.",
            "Join all of them.",
            join=_merge_once,
        ),
        fault(
            "limit-off-by-one",
            "It makes one merge too many or too few.",
            "Stop after `limit` merges.",
            {"extra": 1},
            {"extra": -1},
        ),
        AS_TEXT,
        BACKWARDS,
    ],
    conventions={
        "ending": ENDING,
        "ties": Choice(TIES),
        "least": Choice(
            {
                2: ("it stops when no pair occurs twice", 2),
                1: ("it merges single occurrences too", 1),
            }
        ),
    },
    sizes={3: 25, 8: 15},
    ordinary=lambda words, limit: bool(words) and min(words.values()) > 0 < limit,
)


def encode_model(
    word: str,
    merges: Sequence[Sequence[str]],
    *,
    ending: Step,
    choose: Step = lambda pairs, rank: min(pairs, key=rank),
    join: Step = merge,
    rounds: int = 1000,
) -> Expected:
    pieces, known = ending(word), [tuple(pair) for pair in merges]
    for _ in range(min(rounds, len(word))):
        if pairs := [pair for pair in pairwise(pieces) if pair in known]:
            pieces = join(pieces, choose(pairs, known.index))
    return Expected(pieces)


def _encoded(random: Random, size: int) -> list[Any]:
    merges = subwords.bpe_merges(_words(random, 2 * size), 2 * size)
    return [next(iter(_words(random, 1))), list(map(list, merges))]


def _learnable(word: str, merges: Sequence[Sequence[str]]) -> bool:
    """Each merge joins pieces that exist by then, and makes a new one."""
    made: list[str] = []
    for pair in merges:
        if (
            any(len(p.removesuffix(END)) > 1 and p not in made for p in pair)
            or "".join(pair) in made
        ):
            return False
        made.append("".join(pair))
    return len(word) > 1


BPE_ENCODE = Op(
    subwords.bpe_encode,
    encode_model,
    fixed=lambda: [
        Group(
            "plain",
            "the order of merges, overlaps and boundaries",
            [
                ("abcd", [["b", "c"], ["a", "b"]]),
                ("aaab", [["a", "a"]]),
                ("ab", []),
                ("abab", [["a", "b"], ["a", "b</w>"]]),
                ("xabc", [["x", "a"], ["a", "b"]]),
                ("ababc", [["a", "b"], ["ab", "ab"]]),
            ],
        )
    ],
    draw=_encoded,
    faults=[
        fault(
            "merge-order-ignored",
            "It merges the leftmost pair, or the last learned.",
            "Apply the earliest-learned merge that fits.",
            {"choose": lambda pairs, rank: pairs[0], "join": _merge_once},
            {"choose": lambda pairs, rank: pairs[0]},
            {"choose": lambda pairs, rank: max(pairs, key=rank)},
        ),
        fault("one-merge-only", "It stops after one merge.", "Go on until none fits.", rounds=1),
        AS_TEXT,
        BACKWARDS,
    ],
    conventions={"ending": ENDING},
    sizes={3: 25, 8: 25},
    ordinary=_learnable,
)
