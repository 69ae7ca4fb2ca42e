"""From a string to something countable: tokens, n-grams, one-hot vectors and bags of words."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from vsem_ref.formulas import checks

_JOINERS = "-'_\u200c\u200d"  # kept inside a word; the last two spell Persian and Indic words
_LOOKALIKES = {"’": "'", "‘": "'", "ʼ": "'", "‐": "-", "‑": "-", "İ": "i", "\u200b": " "}
_UNSPACED = ("CJK ", "HIRAGANA ", "IDEOGRAPHIC ")  # how the characters' Unicode names start
_KATAKANA = "\u30a1-\u30ff"
# By now all but letters, marks, digits and joiners are spaces. Katakana is a word of its own.
_PIECE = f"[^{_JOINERS} {_KATAKANA}]+"
_WORD = re.compile(rf"(?=[^\W_])(?:{_PIECE}(?:[{_JOINERS}]{_PIECE})*|[{_KATAKANA}]+)")


def tokenise(text: str, pattern: str | None = None) -> list[str]:
    r"""The words of a text in any script, in lower case and Unicode's composed form (NFC).

    A word is a run of letters, digits and combining marks, with single apostrophes, hyphens or
    underscores inside. Each Chinese character or hiragana is a token. Other scripts without
    spaces, such as Thai, need a dictionary to find their words: their runs stay whole.

    >>> tokenise("Love’s well-known CAFÉ -- हिन्दी, 空心菜!")
    ["love's", 'well-known', 'café', 'हिन्दी', '空', '心', '菜']

    With a regular expression, the tokens are its non-empty matches in the lower-cased text.

    >>> tokenise("Love's a madness", pattern=r"\b\w\w+\b")  # as scikit-learn does it
    ['love', 'madness']
    """
    if not isinstance(text, str):
        raise ValueError(f"text must be a string, not {type(text).__name__}")
    if pattern is not None:
        matches = checks.pattern("pattern", pattern).finditer(text.lower())
        return [match[0] for match in matches if match[0]]
    plain = unicodedata.normalize("NFC", text).translate(_PLAIN).lower()
    # Once invisible characters are gone, a letter and its mark may meet, so it is composed again.
    return _WORD.findall(unicodedata.normalize("NFC", plain))


def ngrams(tokens: Sequence[str], n: int) -> list[tuple[str, ...]]:
    """Every run of n tokens, in order and without padding. Fewer than n tokens give none.

    >>> ngrams(["ong", "choi", "leaves"], 2)
    [('ong', 'choi'), ('choi', 'leaves')]
    """
    checks.tokens("tokens", tokens)
    n = checks.integer("n", n, least=1)
    return [tuple(tokens[i : i + n]) for i in range(len(tokens) - n + 1)]


def one_hot(word: str, vocabulary: Sequence[str]) -> list[int]:
    """1 in the word's own place and 0 elsewhere, so that no word is like any other.

    >>> one_hot("dog", ["cat", "dog", "car"])
    [0, 1, 0]
    """
    vector = bag_of_words([word], vocabulary)
    if not any(vector):
        raise ValueError(f"{word!r} is not in the vocabulary")
    return vector


def bag_of_words(tokens: Sequence[str], vocabulary: Sequence[str]) -> list[int]:
    """The sum of the tokens' one-hot vectors. Tokens outside the vocabulary are left out.

    >>> bag_of_words(["dog", "bites", "dog"], ["cat", "dog", "car"])
    [0, 2, 0]
    """
    checks.tokens("tokens", tokens)
    checks.vocabulary("vocabulary", vocabulary)
    counts = Counter(tokens)
    return [counts[word] for word in vocabulary]


def _plain(character: str) -> str:
    """What a character counts as: itself, a plainer spelling, nothing, or a gap between words."""
    name, category = unicodedata.name(character, ""), unicodedata.category(character)
    if character in _JOINERS or character in _LOOKALIKES:
        return _LOOKALIKES.get(character, character)
    if category == "Cf" or "VARIATION SELECTOR" in name:  # invisible, as a soft hyphen or BOM is
        return ""
    usual = unicodedata.normalize("NFKC", character)
    if "\ufb00" <= character <= "\uffef" and usual != character:  # ligatures, full and half widths
        return usual.translate(_PLAIN)
    if category[0] not in "LMN":  # not a letter, mark or number
        return " "
    return f" {character} " if name.startswith(_UNSPACED) else character


class _Plain(dict[int, str]):
    """A table for `str.translate` that looks each character up when it first meets it."""

    def __missing__(self, code: int) -> str:
        return self.setdefault(code, _plain(chr(code)))


_PLAIN = _Plain()
