"""The ways to read a result that give the op's shape: a part of it, and then some converters."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import permutations, product
from typing import NamedTuple

from vsem_ref.oracle.binding.bound import Site, read
from vsem_ref.oracle.binding.hints import Hints, ops_named
from vsem_ref.oracle.binding.line import Binding
from vsem_ref.oracle.binding.probes import Form, Probes, shape_of
from vsem_ref.oracle.binding.requests import Outcome
from vsem_ref.oracle.binding.results import SparseRow
from vsem_ref.oracle.binding.shapes import Fit, fit
from vsem_ref.oracle.definition import Case, Mismatch
from vsem_ref.oracle.definition.values import NESTED, is_number, leaves, parts

DEEPEST, MOST_PARTS = 2, 8  # of a result that is taken apart. A longer list is data.
SAYS_THE_WORDS = re.compile(r"\b(vocabulary|index|count_matrix|ids|matrix_of)\(")


class Answered(NamedTuple):
    case: Case
    outcome: Outcome


class Reading(NamedTuple):
    text: str
    part: str  # the one that holds the numbers
    is_doubtful: bool = False  # It guesses which word each column stands for.
    unread: Sequence[str] = ()


class Reader:
    """For one call, which has answered some probes."""

    def __init__(
        self,
        site: Site,
        probes: Probes,
        hints: Hints,
        binding: Binding,
        answered: Sequence[Answered],
    ) -> None:
        self.probes, self.hints, self.binding, self.answered = probes, hints, binding, answered
        self.args, self.outcome = answered[0].case.args, answered[0].outcome
        self.names = {f"result[{i}]": name for i, name in enumerate(site.signature.returns)}
        self.expected = probes.result(self.args)
        self.words = set(
            leaves([list(x) if isinstance(x, dict) else x for x in self.args.values()])
        )
        self.returned = dict(self._parts("result", self.outcome.returned[0], DEEPEST))
        self.kept = dict(self._parts("self", self.outcome.attributes, 1))

    def readings(self, least: Fit = Fit.EXACT) -> list[Reading]:
        """Those that fit on the most probes. Only their values could tell them apart."""
        if not (self.probes.has_parts and isinstance(self.expected, dict)):
            found = self._fitting(self._whole(), least, lambda result: result)
            return [reading._replace(unread=self._unread(reading)) for reading in found]
        choices = [self._for_part(name, least) for name in self.expected]
        return [
            Reading(_record(dict(zip(self.expected, (reading.text for reading in chosen)))), "")
            for chosen in product(*choices)
            if len({reading.part for reading in chosen}) == len(chosen)
        ]

    def _unread(self, reading: Reading) -> tuple[str, ...]:
        """Gradients beside a loss, for instance."""
        others = [
            part
            for part, value in self.returned.items()
            if re.fullmatch(r"result(\[\d+\]|\.\w+)", part)
            and part not in reading.text
            and any(type(x) is float for x in leaves(value))
        ]
        return (
            tuple(others[:MOST_PARTS]) if reading.part in self.returned.keys() - {"result"} else ()
        )

    def _whole(self) -> Iterator[list[Reading]]:
        """In tiers. A result is transposed only if its shape asks for it, never for its values."""
        sources, op = self._sources(), {self.probes.op.name: self.hints}
        # Of (tf, idf, tfidf), the first may be sound where the last is not.
        sources = [part for part in sources if ops_named(self._name(part), op)] or sources
        yield [r for part in sources for r in self._ways(part, part, self.expected)]
        yield [r for p in sources for r in self._ways(p, f"transposed({p})", self.expected)]
        yield [
            Reading(text, part, is_doubtful=True)
            for corpus in self.probes.named(Form.CORPUS)
            for words in (f"vocabulary({corpus})", f"first_seen({corpus})")
            for part in sources
            for matrix in (part, f"transposed({part})")
            for text in self._tables(matrix, [words])
            if not self._vocabularies()
        ]

    def _for_part(self, name: str, least: Fit) -> list[Reading]:
        """V is square in a full SVD, so that only values tell it from Vᵀ."""

        def part_of(result: object) -> object:
            return result[name] if isinstance(result, dict) else None

        sources, expected = self._sources(), part_of(self.expected)
        named = [part for part in sources if self.hints.affinity(name, self._name(part)) == 2]
        turnable = not self.probes.op.changes_arguments
        ways = [
            reading
            for part in named or sources
            for value in ([part, f"transposed({part})"] if turnable else [part])
            for reading in self._ways(part, value, expected)
        ]
        return self._fitting(iter([ways, list(self._cut(ways))]), least, part_of)

    def _cut(self, readings: Sequence[Reading]) -> Iterator[Reading]:
        """Only for code that was not told how many to give."""
        for count in (fixed.partition(" = ")[0] for fixed in self.binding.fixed):
            for reading, cut in product(readings, ["first", "first_columns"]):
                yield reading._replace(text=f"{cut}({reading.text}, {count})")

    def _fitting(
        self, tiers: Iterator[list[Reading]], least: Fit, pick: Callable[[object], object]
    ) -> list[Reading]:
        """Those of the first tier that fits on as many probes as any does."""
        best: list[Reading] = []
        most = 0
        for tier in tiers:
            counts = {reading: self._count(reading, least, pick) for reading in tier}
            if max(counts.values(), default=0) > most:
                most = max(counts.values())
                best = [reading for reading, count in counts.items() if count == most]
            if most == len(self.answered):
                break
        return best

    def _count(self, reading: Reading, least: Fit, pick: Callable[[object], object]) -> int:
        count = 0
        for i, (case, outcome) in enumerate(self.answered):
            args = case.args
            try:
                answer = read(self.binding._replace(reading=reading.text), args, outcome)
                count += fit(pick(self.probes.result(args)), answer) >= least
            except Mismatch:
                pass
            if i and not count:  # The first two have refuted it.
                break
        return count

    def _ways(self, part: str, value: str, expected: object) -> Iterator[Reading]:
        texts = [value]
        first = next(iter(parts(expected)), None)
        if self.binding.loop.startswith(("cell", "row", "entry")) or is_number(expected):
            texts.append(f"number({value})")
        if self.binding.loop.startswith("term"):
            texts += [f"dense({value}, {corpus})" for corpus in self.probes.named(Form.CORPUS)]
        if isinstance(first, dict):
            texts += self._tables(value, [None, *self._vocabularies()])
        elif isinstance(first, list) and isinstance(next(leaves(first), None), str):
            texts += self._rankings(value) if value == "result" else []
        elif not is_number(expected):
            texts += [f"only({value})", f"flat({value})", f"diagonal({value})"]
            like = self.probes.shaped_like_result
            texts += [f"dense({value}, {name})" for name in like if self._has_labels(part)]
        return (Reading(text, part) for text in texts)

    def _tables(self, value: str, vocabularies: Sequence[str | None]) -> Iterator[str]:
        for corpus, words in product(self.probes.named(Form.CORPUS), vocabularies):
            if self.binding.loop:
                row = f"labelled([{value}], {words})" if words else f"table([{value}])"
                yield f"{row}[0]"
            elif isinstance(self.expected, list):
                yield f"in_order({f'labelled({value}, {words})' if words else value}, {corpus})"
            elif words:
                yield f"labelled({value}, {words}, {words})"
            else:
                yield from (f"table({value})", f"mirrored({value})")

    def _rankings(self, value: str) -> Iterator[str]:
        """Words with their scores."""
        yield f"pairs({value})"
        for words, scores in permutations(self.returned, 2):
            yield f"zipped({words}, {scores})"
            for vocabulary in self._given_vocabularies():
                yield f"zipped(words_of({words}, {vocabulary}), {scores})"

    def _name(self, part: str) -> str:
        """Its key, or the variable that it was returned from."""
        return self.names.get(part) or re.split(r"[.']", part.rstrip("')"))[-1]

    def _has_labels(self, part: str) -> bool:
        """A matrix that is only too small must not be filled up with zeros."""
        return isinstance({**self.returned, **self.kept}.get(part, {}), dict)

    def _sources(self) -> list[str]:
        """The parts that may hold the result. What it returns comes before what it keeps."""
        written = [f"after.{name}" for name in self.outcome.changed]
        if all(leaf is None for leaf in leaves(self.outcome.returned)):
            return [*self.kept, *written]
        return [*self.returned, *(written if self.probes.op.changes_arguments else [])]

    def _vocabularies(self) -> list[str]:
        """The code's own, if it has one, as that is what its users would go by."""
        own = {**self.returned, **self.kept}
        return [p for p, x in own.items() if self._is_vocabulary(x)] or self._given_vocabularies()

    def _given_vocabularies(self) -> list[str]:
        words = self.probes.named(Form.CORPUS, Form.LEXICON)
        return [f"vocabulary({name})" for name in words if SAYS_THE_WORDS.search(self.binding.call)]

    def _is_vocabulary(self, value: object) -> bool:
        if not isinstance(value, NESTED) or any(isinstance(x, NESTED) for x in parts(value)):
            return False
        if not isinstance(value, dict) or any(isinstance(x, str) for x in value.values()):
            return any(isinstance(x, str) and x in self.words for x in parts(value))
        places = list(value.values())
        is_an_index = all(type(x) is int for x in places) and len(set(places)) == len(places)
        return is_an_index and bool(value.keys() & self.words)

    def _parts(self, text: str, value: object, depth: int) -> Iterator[tuple[str, object]]:
        yield text, value
        for key, part in self._members(value) if depth else ():
            is_a_name = isinstance(key, str) and key.isidentifier()
            yield from self._parts(
                f"{text}.{key}" if is_a_name else f"{text}[{key!r}]", part, depth - 1
            )
        if depth == DEEPEST and (self.probes.has_parts or self.probes.named(Form.LEXICON)):
            yield from ((f"field({text}, {key!r})", None) for key in _keys_of_records(value))

    def _members(self, value: object) -> list[tuple[object, object]]:
        """Those of a tuple or a record. The rows of a matrix, or of a table of words, are none."""
        if isinstance(value, dict):
            is_record = all(isinstance(key, str) and key.isidentifier() for key in value)
            is_data = value.keys() & self.words or "item00000" in value or "item00001" in value
            return list(value.items()) if is_record and not is_data else []
        if not isinstance(value, list | tuple) or len(value) > MOST_PARTS:
            return []
        kinds = {(type(part), len(shape_of(part)), _holds_words(part)) for part in value}
        is_of_matrices = self.probes.has_parts and len(value) == len([*parts(self.expected)])
        is_mixed = len(kinds) > 1 and any(isinstance(part, NESTED) for part in value)
        return (
            list(enumerate(value)) if isinstance(value, tuple) or is_mixed or is_of_matrices else []
        )


def _holds_words(value: object) -> bool:
    return isinstance(next(leaves(value), None), str)


def _keys_of_records(value: object) -> list[object]:
    """Those of the innermost tuples or dicts in some lists, such as (row, score)."""
    if not (isinstance(value, list) and value):
        return []
    if isinstance(first := value[0], dict) and not isinstance(first, SparseRow):
        return list(first)[:MOST_PARTS]
    if isinstance(first, list | tuple) and first and not isinstance(first[0], NESTED):
        is_record = isinstance(first, tuple) or len(set(map(type, first))) > 1
        return [*range(min(len(first), MOST_PARTS))] if is_record else []
    return _keys_of_records(first)


def _record(texts: dict[object, str]) -> str:
    return "{" + ", ".join(f'"{name}": {text}' for name, text in texts.items()) + "}"
