"""The forms in which an op's arguments can be given to code.

They come in tiers. A later tier is tried only if nothing in an earlier one fits, and never for its
values: code that takes a whole corpus is not excused for being right on one sentence.
"""

import ast
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from vsem_ref.oracle.binding import line
from vsem_ref.oracle.binding.hints import Hints
from vsem_ref.oracle.binding.line import Binding
from vsem_ref.oracle.binding.probes import Form, Probes, shape_of
from vsem_ref.oracle.definition.values import parts

# For each form of argument, other ways to write it. All arguments of one form are written alike.
SPELLINGS = {
    Form.CORPUS: [
        *("texts({})", "count_matrix({})", "transposed(count_matrix({}))", "bags({})"),
        *("named({})", "named(texts({}))", "named(bags({}))", "ids({})"),
    ],
    Form.REALS: ["as_dict({})", "as_pairs({})"],
    Form.TOKENS: ["text({})"],
    Form.LEXICON: ["matrix_of({})"],
}
# What code may ask for besides, which follows from some words.
EXTRAS = {
    "vocabulary": "vocabulary({})",
    "index": "index({})",
    "inverse_index": "inverse_index({})",
    "vocabulary_size": "len(vocabulary({}))",
    "corpus_size": "len({})",
}


class Layout(NamedTuple):
    roles: Mapping[str, str]  # the expression for each. Only a number may go without a parameter.
    extras: Mapping[str, str] = {}  # for parameters that are left over
    loop: str = ""
    fixed: tuple[str, ...] = ()

    def with_roles(self, **roles: str) -> "Layout":
        return self._replace(roles={**self.roles, **roles})


def tiers(probes: Probes, hints: Hints) -> list[list[Layout]]:
    own = _own(probes)
    return [
        [*_spellings(probes, own), *_with_a_set(probes, own)],
        [*map(_hinted, hints.layouts), *_by_rows(probes, own), *_by_words(probes, own)],
        [*_batches_of_one(probes, own), *_one_document(probes, own)],
        [*_turned(probes, own)],
    ]


def _own(probes: Probes) -> Layout:
    roles = {name: name for name in probes.op.parameters}
    for words in probes.named(Form.CORPUS, Form.LEXICON):
        return Layout(roles, {role: extra.format(words) for role, extra in EXTRAS.items()})
    return Layout(roles)


def _spellings(probes: Probes, own: Layout) -> Iterator[Layout]:
    forms = [form for form in SPELLINGS if probes.named(form)]
    for spellings in product(*(["{}", *SPELLINGS[form]] for form in forms)):
        chosen = zip(forms, spellings)
        yield own.with_roles(
            **{name: how.format(name) for form, how in chosen for name in probes.named(form)}
        )


def _with_a_set(probes: Probes, own: Layout) -> Iterator[Layout]:
    """For each argument that the reference itself takes in any order."""
    for name in probes.named(Form.TOKENS):
        if probes.is_unordered(name):
            yield own.with_roles(**{name: f"set({name})"})


def _hinted(text: str) -> Layout:
    binding = Binding.of(text)
    keywords = line.steps(binding.call)[0].keywords
    roles = {role: ast.unparse(value) for role, value in keywords.items()}
    return Layout(roles, {}, binding.loop, binding.fixed)


def _by_rows(probes: Probes, own: Layout) -> Iterator[Layout]:
    """An op is batched if its result always has a row for each row of some of its arguments."""

    def is_batched(name: str) -> bool:
        for case in probes.cases:
            result, shape = probes.result(case.args), shape_of(case.args[name])
            tables = parts(result) if isinstance(result, dict) else [result]
            if len(shape) < 2 or any(shape_of(table)[:1] != shape[:1] for table in tables):
                return False
        return True

    arrays = probes.named(Form.REALS, Form.MASK)
    if len(arrays) > 1 and (batched := list(filter(is_batched, arrays))):
        by_rows = own._replace(loop=f"row of {', '.join(batched)}")
        yield by_rows
        yield by_rows.with_roles(**{name: f"[{name}]" for name in batched})


def _by_words(probes: Probes, own: Layout) -> Iterator[Layout]:
    """For an op that gives each document of a corpus a table of its words."""
    args = probes.cases[0].args
    result = probes.result(args)
    for corpus in probes.named(Form.CORPUS):
        if not (isinstance(result, list) and all(isinstance(row, dict) for row in result)):
            continue
        for all_, one in ("{}", "{}"), ("texts({})", "text({})"), ("bags({})", "bag({})"):
            whole, document = (
                own.with_roles(**{corpus: all_.format(corpus)}),
                one.format("document"),
            )
            query = one.format("[term]")
            turns = [
                ("cell", {"term": "term", "document": document}),
                ("cell", {"term": "term", "place": "place"}),
                ("document", {"document": document}),
                ("term", {"query": query}),
                ("cell", {"query": query, "document": document}),
                ("cell", {"query": query, "place": "place"}),
            ]
            for unit, roles in turns:
                yield whole._replace(roles={**roles, **whole.roles}, loop=f"{unit} of {corpus}")


def _batches_of_one(probes: Probes, own: Layout) -> Iterator[Layout]:
    arrays = probes.named(Form.REALS, Form.MASK)
    for names in [arrays, *([name] for name in arrays)] if arrays else ():
        yield own.with_roles(**{name: f"[{name}]" for name in names})


def _one_document(probes: Probes, own: Layout) -> Iterator[Layout]:
    """For code that takes one run of words. It is asked about each corpus as one document."""
    result = probes.result(probes.cases[0].args)
    for corpus in probes.named(Form.CORPUS) if isinstance(result, dict) else ():
        one = own._replace(fixed=(f"{corpus} = merged({corpus})",))
        for spelling in "only({})", "text({})", "ids(only({}))":
            yield one.with_roles(**{corpus: spelling.format(corpus)})


def _turned(probes: Probes, own: Layout) -> Iterator[Layout]:
    """Not where the result is a like table: that would hide rows that are taken for columns."""
    args = probes.cases[0].args
    matrices = [name for name in probes.named(Form.REALS) if len(shape_of(args[name])) == 2]
    if matrices and not probes.shaped_like_result and shape_of(probes.result(args)):
        yield own.with_roles(**{name: f"transposed({name})" for name in matrices})
