"""Asking code that works on a part of a case at a time: `for each UNIT of PARAMETER`.

row        each of the parameters stands for one of its rows
document   `document` is each one of a corpus in turn, and `place` its place
term       `term` is each word of a corpus, and the answer has a number for each document
cell       all three, and the answer is one number
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from vsem_ref.oracle.binding.arguments import Corpus, first_seen
from vsem_ref.oracle.binding.line import BadLine
from vsem_ref.oracle.definition import Args
from vsem_ref.oracle.definition.values import bulk, fields, listed

# Each call is taken to read the whole corpus. Plain Python reads so many tokens in a few seconds.
MOST_WORK = 30_000_000
MOST_CELLS = 2000  # In a larger table, a document is asked only about the words that it has.


class Loop(NamedTuple):
    unit: str = ""  # With none, there is one call.
    parameters: Sequence[str] = ()

    @classmethod
    def of(cls, text: str, args: Args) -> "Loop":
        if not text:
            return cls()
        found = re.fullmatch(r"(row|document|term|cell) of (\w+(?:, \w+)*)", text)
        if not (found and args.keys() >= set(found[2].split(", "))):
            raise BadLine(f"{text!r} must be a row, document, term or cell of a parameter")
        return cls(found[1], found[2].split(", "))

    def turns(self, args: Args) -> list[Args]:
        """For each call, the names that it has beyond the op's arguments."""
        if not self.unit:
            return [{}]
        if self.unit == "row":
            rows = zip(*(args[name] for name in self.parameters))
            return [dict(zip(self.parameters, row)) for row in rows]
        corpus: Corpus = args[self.parameters[0]]
        documents = [{"document": tokens, "place": i} for i, tokens in enumerate(corpus)]
        if self.unit == "document":
            return documents
        terms = first_seen(corpus)
        if self.unit == "term":
            return [{"term": term} for term in terms]
        is_small = len(terms) * len(corpus) <= MOST_CELLS
        return [
            {"term": term, **turn}
            for tokens, turn in zip(corpus, documents)
            for term in (terms if is_small and tokens else first_seen(tokens))
        ]

    def is_bearable(self, args: Args, turns: Sequence[Args]) -> bool:
        if self.unit in ("", "row"):
            return True
        return len(turns) * bulk(args[self.parameters[0]]) <= MOST_WORK

    def gathered(self, args: Args, turns: Sequence[Args], answers: list[object]) -> object:
        """The op's result, from the answer of each turn."""
        if not self.unit:
            return answers[0]
        if self.unit == "row" and answers and isinstance(names := answers[0], dict):
            columns = zip(*(fields(answer, names) for answer in answers))
            return dict(zip(names, map(list, columns)))
        if self.unit in ("row", "document"):
            return answers
        rows: list[dict[str, object]] = [{} for _ in args[self.parameters[0]]]
        for turn, answer in zip(turns, answers):
            cells = [(turn["place"], answer)] if self.unit == "cell" else _column(answer, len(rows))
            for place, value in cells:
                if value != 0:
                    rows[place][turn["term"]] = value
        return rows


def _column(answer: object, height: int) -> list[tuple[int, object]]:
    return list(enumerate(listed(answer, height)))
