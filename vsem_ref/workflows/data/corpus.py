"""A corpus as tokens."""

import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sized
from functools import cache, partial
from itertools import chain

from vsem_ref.files.corpora import read_corpus
from vsem_ref.formulas import checks
from vsem_ref.formulas.counts import Document
from vsem_ref.formulas.text import tokenise

Tokeniser = Callable[[str], list[str]]
Bag = Mapping[str, int]  # how often each word occurs

_UNSPACED = "[\u3041-\u309f\u3400-\u9fff]"  # hiragana and Chinese characters
# Split into words, such a text has about as many spaces between its characters as joins. Verse
# and subtitles, which have a space in place of a comma, have three or more joins for each.
MOST_JOINS = 3
SAMPLE = 200_000  # characters of each text, which show how it is written


class Corpus:
    """Named texts, and what counts as a token in them."""

    def __init__(self, texts: Mapping[str, str], pattern: str | None = None) -> None:
        self.texts, self.tokenise = texts, tokeniser(texts.values(), pattern)

    @classmethod
    def read(cls, path: str, pattern: str | None = None) -> "Corpus":
        return cls(read_corpus(path), pattern)

    def documents(self) -> list[list[str]]:
        documents = [self._tokens(text) for text in self.texts.values()]
        _require_words(documents)
        return documents

    def bags(self) -> dict[str, Bag]:
        """Each document's counts, by its name. They take less time and memory than its tokens."""
        bags = {name: self._bag(text) for name, text in self.texts.items()}
        _require_words(bags.values())
        return bags

    def sentences(self) -> list[list[str]]:
        """Each line is a sentence, as word2vec takes it: no window crosses a line's end."""
        return list(chain.from_iterable(self.sentences_by_document()))

    def sentences_by_document(self) -> list[list[list[str]]]:
        documents = list(map(self.sentences_of, self.texts))
        _require_words(documents)
        return list(filter(None, documents))

    def sentences_of(self, name: str) -> list[list[str]]:
        return list(filter(None, map(self._tokens, self.texts[name].split("\n"))))

    def _tokens(self, text: str) -> list[str]:
        return list(map(sys.intern, self.tokenise(text)))  # One string is kept for each word.

    def _bag(self, text: str) -> Bag:
        return {sys.intern(word): n for word, n in Counter(self.tokenise(text)).items()}


def tokeniser(texts: Iterable[str], pattern: str | None = None) -> Tokeniser:
    """`tokenise`, but Chinese or Japanese that the texts have split into words stays so."""
    if pattern is not None:
        checks.pattern("--tokens", pattern)
        return partial(tokenise, pattern=pattern)
    if not _is_split_into_words(texts):
        return tokenise
    words_of = cache(_words_between_spaces)
    return lambda text: list(chain.from_iterable(map(words_of, text.split())))


def frequent(documents: Iterable[Document | Bag], min_count: int) -> dict[str, int]:
    """The words that occur at least so often, the most frequent first."""
    counts = Counter[str]()
    for document in documents:
        counts.update(document)
    kept = {word: n for word, n in counts.most_common() if n >= min_count}
    if not kept:
        raise ValueError(f"no word occurs {min_count} or more times; lower --min-count")
    return kept


def _is_split_into_words(texts: Iterable[str]) -> bool:
    """Whether spaces often stand between two characters of a script that needs none."""
    spaced = joined = 0
    for text in texts:
        if not text.isascii():
            gaps = re.findall(rf"{_UNSPACED}([ \t\u3000]*+)(?={_UNSPACED})", text[:SAMPLE])
            joined += gaps.count("")
            spaced += len(gaps) - gaps.count("")
    return joined < MOST_JOINS * spaced


def _words_between_spaces(piece: str) -> list[str]:
    if not re.search(_UNSPACED, piece):
        return tokenise(piece)
    words = ("".join(tokenise(run)) for run in re.findall(r"\w+", piece))
    return list(filter(None, words))


def _require_words(documents: Iterable[Sized]) -> None:
    if not any(documents):
        raise ValueError("the corpus has no words")
