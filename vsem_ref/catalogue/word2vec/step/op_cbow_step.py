"""cbow_step, with the mistakes that only a context of several words allows."""

from collections.abc import Iterator, Sequence
from functools import partial

from vsem_ref.catalogue.shared import sizes
from vsem_ref.catalogue.shared.arithmetic import distinct, same
from vsem_ref.catalogue.shared.faults import changed, cut
from vsem_ref.catalogue.word2vec.faults import ALL_BUT_FIRST, ALL_BUT_LAST, ONLY_LAST
from vsem_ref.catalogue.word2vec.step import cases, conventions, faults, formula, model, probes
from vsem_ref.catalogue.word2vec.step.formula import Steps
from vsem_ref.formulas.cbow import cbow_step
from vsem_ref.oracle.definition import Axis, Fault, Group, Op

_KEPT = [slice(1), ONLY_LAST, ALL_BUT_FIRST, ALL_BUT_LAST, slice(10), slice(20)]


def _cut_unless_empty(kept: slice, context: Sequence[int]) -> Sequence[int]:
    return context[kept] or context


_FAULTS: list[Fault[Steps]] = [
    Fault(
        "cbow-undivided-gradient",
        "Each of the n context words gets the whole gradient of their mean,"
        " n times the true one, as in word2vec.c and gensim.",
        "Divide it by n, as kōan does.",
        Steps(input_rate=lambda task: task.rate * len(task.context)),
    ),
    Fault(
        "cbow-overdivided-gradient",
        "A gradient is divided by the size of the context once too often.",
        "Divide only the context's, once, and only for a mean.",
        Steps(input_rate=lambda task: task.rate / len(task.context)),
        Steps(output_rate=lambda task, sample: task.rate / len(task.context)),
    ),
    Fault(
        "repeated-context-once",
        "A word that is twice in the context counts once.",
        "Count each occurrence, in the mean and in the update.",
        Steps(receivers=distinct),
        changed("context", distinct),
    ),
    Fault(
        "dropped-context",
        "Some of the context is left out.",
        "Average over all of it, and move all of it.",
        *(Steps(receivers=partial(cut, kept)) for kept in _KEPT),
        *(changed("context", partial(_cut_unless_empty, kept)) for kept in _KEPT),
    ),
]
_CONTEXT = Axis(
    "words of context", sizes.length_of("context"), cases.long_context, [*sizes.ladder(260), 8200]
)


def _groups() -> Iterator[Group]:
    return cases.groups(
        plain=[[0], [0, 1]],
        varied=[[1], [0, 1], [2, 0, 2]],
        tall=[list(range(299, 299 - length, -1)) for length in (10, 41)],
        arguments=same,
    )


OP = Op(
    reference=cbow_step,
    parameters=formula.Task._fields,
    vectors=["inputs", "outputs"],
    groups=_groups,
    axes=[*cases.axes(cases.wide_pair, same), _CONTEXT],
    crossings=cases.crossings((2, 43), same),
    draw=cases.draw,
    draws={3: 50, 10: 30, 300: 3},
    ordinary=cases.ordinary,
    edge=cases.edge,
    realistic=cases.realistic,
    cost=cases.cost,
    conventions=[*conventions.OF_BOTH, conventions.COMBINE],
    libraries=conventions.LIBRARIES,
    steps=formula.cbow_steps,
    variant=model.variant,
    model=model.model,
    faults=[*_FAULTS, *faults.FAULTS],
    experiments=probes.EXPERIMENTS,
    changes_arguments=True,
)
