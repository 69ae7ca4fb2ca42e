"""Subjects for `ngrams`, `bpe_merges` and `bpe_encode`."""

import itertools
from collections import Counter, deque

from . import faulty, sound


@sound("ngrams")
def slices(tokens, n):
    return [tokens[i : i + n] for i in range(len(tokens) - n + 1)]


@sound("ngrams")
def sliding_queue(tokens, n):
    recent, found = deque(maxlen=n), []
    for token in tokens:
        recent.append(token)
        if len(recent) == n:
            found.append(list(recent))
    return found


@faulty("ngrams")
def last_one_missing(tokens, n):
    """Stops one position early."""
    return slices(tokens, n)[:-1]


@faulty("ngrams")
def short_text_kept(tokens, n):
    """Returns a text of fewer than n tokens as one short n-gram."""
    return slices(tokens, n) or ([list(tokens)] if tokens else [])


def _symbols(word):
    return [*word[:-1], word[-1] + "</w>"] if word else []


def _merge(symbols, pair, most=None):
    merged, i, done = [], 0, 0
    while i < len(symbols):
        width = 2 if tuple(symbols[i : i + 2]) == tuple(pair) and done != most else 1
        merged.append("".join(symbols[i : i + width]))
        i, done = i + width, done + width - 1
    return merged


def _learn(words, limit, pairs=itertools.pairwise):
    corpus, merges = [(_symbols(word), count) for word, count in words.items()], []
    while len(merges) < limit:
        counts = Counter()
        for symbols, count in corpus:
            for pair in pairs(symbols):
                counts[pair] += count
        count, best = max(((count, pair) for pair, count in counts.items()), default=(0, None))
        if count < 2:
            break
        merges.append(list(best))
        corpus = [(_merge(symbols, best), count) for symbols, count in corpus]
    return merges


@sound("bpe_merges")
def recount_each_round(words, limit):
    return _learn(words, limit)


@sound("bpe_merges")
def update_the_counts(words, limit):
    split, counts, merges = {word: _symbols(word) for word in words}, Counter(), []

    def tally(word, sign):
        for pair in itertools.pairwise(split[word]):
            counts[pair] += sign * words[word]

    for word in words:
        tally(word, 1)
    while len(merges) < limit and max(counts.values(), default=0) >= 2:
        best = max(sorted(counts, reverse=True), key=counts.get)
        merges.append(list(best))
        for word in words:
            if best in itertools.pairwise(split[word]):
                tally(word, -1)
                split[word] = _merge(split[word], best)
                tally(word, 1)
    return merges


@faulty("bpe_merges")
def word_counts_ignored(words, limit):
    """Counts each word once, whatever its frequency."""
    return _learn(dict.fromkeys(words, 1), limit)


@faulty("bpe_merges")
def pair_once_per_word(words, limit):
    """Counts a pair once in a word that holds it several times."""
    return _learn(words, limit, lambda symbols: set(itertools.pairwise(symbols)))


@sound("bpe_encode")
def lowest_rank_first(word, merges):
    ranks = {tuple(pair): rank for rank, pair in reversed(list(enumerate(merges)))}
    symbols = _symbols(word)
    while present := ranks.keys() & itertools.pairwise(symbols):
        symbols = _merge(symbols, min(present, key=ranks.get))
    return symbols


@sound("bpe_encode")
def rescan_the_merges(word, merges):
    symbols, position = _symbols(word), 0
    while position < len(merges):
        merged = _merge(symbols, merges[position])
        position = position + 1 if merged == symbols else 0
        symbols = merged
    return symbols


@faulty("bpe_encode")
def leftmost_pair_first(word, merges):
    """Applies the leftmost known pair, not the one learnt first."""
    known, symbols = set(map(tuple, merges)), _symbols(word)
    while present := [pair for pair in itertools.pairwise(symbols) if pair in known]:
        symbols = _merge(symbols, present[0], most=1)
    return symbols


@faulty("bpe_encode")
def first_occurrence_only(word, merges):
    """Applies each merge at most once."""
    symbols = _symbols(word)
    for pair in merges:
        symbols = _merge(symbols, pair, most=1)
    return symbols
