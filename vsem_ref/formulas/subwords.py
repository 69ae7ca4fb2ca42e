"""Byte-pair encoding: spell any word, seen or not, in frequent pieces."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

from vsem_ref.formulas import checks
from vsem_ref.formulas.vectors import Embedding, mean

END = "</w>"  # marks a word's last piece
Pair = tuple[str, str]


def spell(word: str) -> list[str]:
    """A word's characters, with the end marked.

    >>> spell("low")
    ['l', 'o', 'w</w>']
    """
    if not isinstance(word, str) or not word:
        raise ValueError(f"a word must be a string of at least one character, not {word!r}")
    return [*word[:-1], word[-1] + END]


def merge(pieces: Sequence[str], pair: Pair) -> list[str]:
    """Join each occurrence of a pair, from left to right.

    >>> merge(["a", "a", "a"], ("a", "a"))
    ['aa', 'a']
    """
    merged: list[str] = []
    for piece in pieces:
        if merged and merged[-1] == pair[0] and piece == pair[1]:
            merged[-1] += piece
        else:
            merged.append(piece)
    return merged


def bpe_merges(words: Mapping[str, int], limit: int) -> list[Pair]:
    """Merge the most frequent pair of adjacent pieces, up to `limit` times.

    Ties go to the pair that sorts last. It stops when no pair occurs twice.

    >>> bpe_merges({"low": 5, "lower": 2, "newest": 6, "widest": 3}, limit=3)
    [('s', 't</w>'), ('e', 'st</w>'), ('l', 'o')]
    """
    corpus = _Corpus(checks.bag("words", words))
    merges: list[Pair] = []
    for _ in range(checks.integer("limit", limit)):
        count, pair = corpus.commonest_pair()
        if count < 2:
            break
        corpus.merge(pair)
        merges.append(pair)
    return merges


def bpe_encode(word: str, merges: Sequence[Sequence[str]]) -> list[str]:
    """Apply the earliest-learned merge that fits, until none does.

    >>> bpe_encode("lowest", [("s", "t</w>"), ("e", "st</w>"), ("l", "o")])
    ['lo', 'w', 'est</w>']
    """
    return _encode(word, _ranks(merges))


def piece_vectors(vectors: Embedding, merges: Sequence[Pair]) -> dict[str, list[float]]:
    """A vector for each piece: the mean of the words that are spelled with it."""
    holders, rank = defaultdict(list), _ranks(merges)
    for word, v in zip(vectors, checks.matrix("vectors", list(vectors.values()))):
        for piece in dict.fromkeys(_encode(word, rank)):
            holders[piece].append(v)
    return {piece: mean(found) for piece, found in holders.items()}


def unknown_vector(word: str, merges: Sequence[Pair], pieces: Embedding) -> list[float]:
    """A vector for a word that has none: the mean of its pieces' vectors.

    >>> unknown_vector("low", [("l", "o")], {"lo": [1, 0], "w</w>": [0, 3]})
    [0.5, 1.5]
    """
    found = [pieces[piece] for piece in bpe_encode(word, merges) if piece in pieces]
    if not found:
        raise ValueError(f"no piece of {word!r} has a vector")
    return mean(checks.matrix("pieces", found))


class _Corpus:
    """Words in pieces, and the counts of their pairs. A merge recounts only what it changes."""

    def __init__(self, counts: Mapping[str, float]) -> None:
        self.counts = counts
        self.spelling = {word: spell(word) for word in counts}
        self.pair_counts: defaultdict[Pair, float] = defaultdict(int)
        self.holders: defaultdict[Pair, set[str]] = defaultdict(set)
        for word, count in counts.items():
            self._count(word, count)

    def commonest_pair(self) -> tuple[float, Pair]:
        """Its count, and the pair."""
        return max(zip(self.pair_counts.values(), self.pair_counts), default=(0, ("", "")))

    def merge(self, pair: Pair) -> None:
        for word in self.holders.pop(pair):
            self._count(word, -self.counts[word])
            self.spelling[word] = merge(self.spelling[word], pair)
            self._count(word, self.counts[word])

    def _count(self, word: str, times: float) -> None:
        for pair in pairwise(self.spelling[word]):
            self.pair_counts[pair] += times
            self.holders[pair].add(word)


def _ranks(merges: Sequence[Sequence[str]]) -> dict[Pair, int]:
    checks.texts("merges", merges)
    if any(len(pair) != 2 for pair in merges):
        raise ValueError("each of the merges must be a pair of pieces")
    ranks: dict[Pair, int] = {}
    for rank, (left, right) in enumerate(merges):
        ranks.setdefault((left, right), rank)  # A repeated merge keeps its first place.
    return ranks


def _encode(word: str, rank: Mapping[Pair, int]) -> list[str]:
    pieces = spell(word)
    while known := [pair for pair in pairwise(pieces) if pair in rank]:
        pieces = merge(pieces, min(known, key=rank.__getitem__))
    return pieces
