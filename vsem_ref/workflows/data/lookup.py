"""Finding the words that a user typed among those that are known."""

import difflib
import unicodedata
from collections.abc import Collection, Sequence
from functools import cached_property

from vsem_ref.files.notices import notice
from vsem_ref.files.words import read_pairs, read_words


class Lexicon:
    def __init__(self, known: Collection[str]) -> None:
        self._known = known

    def spelling(self, word: str) -> str | None:
        """The word as it is known: as typed, or else in another letter case."""
        for form in word, unicodedata.normalize("NFC", word), _folded(word), word.title():
            if form in self._known:
                return form
        return self._caseless.get(_folded(word))

    def find(self, word: str) -> str:
        """The same, or a ValueError with a suggestion."""
        if (found := self.spelling(word)) is not None:
            return found
        alike = [other for other in self._known if abs(len(other) - len(word)) < 3]
        if close := difflib.get_close_matches(word.lower()[:100], alike):
            raise ValueError(f"{word!r} is unknown; did you mean {' or '.join(close)}?")
        raise ValueError(f"{word!r} is unknown")

    def mention_if_unknown(self, word: str) -> None:
        try:
            self.find(word)
        except ValueError as error:
            notice(str(error))

    def words(self, source: str) -> list[str]:
        """The known words of a list."""
        return [word for (word,) in self._entries(source, [[w] for w in read_words(source)])]

    def pairs(self, source: str) -> list[list[str]]:
        """The pairs of a list whose words are both known."""
        return self._entries(source, read_pairs(source))

    def _entries(self, source: str, entries: Sequence[Sequence[str]]) -> list[list[str]]:
        if not entries:
            raise ValueError(f"{source}: the list is empty")
        found, unknown = [], []
        for entry in entries:
            if absent := [word for word in entry if self.spelling(word) is None]:
                unknown.append(absent[0])
            else:
                found.append(list(map(self.find, entry)))
        if not found:
            self.find(unknown[0])
        if unknown:
            notice(
                f"{source}: {len(unknown)} of {len(entries)} entries have no vector,"
                f" and are left out, such as {unknown[0]!r}"
            )
        return found

    @cached_property
    def _caseless(self) -> dict[str, str]:
        """Only the words that folding changes need a place here, and the first of each wins."""
        index: dict[str, str] = {}
        for word in self._known:
            if (folded := _folded(word)) != word:
                index.setdefault(folded, word)
        return index


def _folded(word: str) -> str:
    return unicodedata.normalize("NFC", word).lower()
