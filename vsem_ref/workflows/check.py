"""A whole check: which ops are asked, on which cases, and under which conventions."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field

from vsem_ref import catalogue
from vsem_ref.oracle.binding.line import Binding
from vsem_ref.oracle.calling.subject import Asker, Offer, Subject
from vsem_ref.oracle.definition import Args, BaseOp, Case, Op, listing
from vsem_ref.oracle.examine import conclude, examine
from vsem_ref.oracle.judging import settings
from vsem_ref.oracle.judging.collect import Watcher, collect
from vsem_ref.oracle.judging.results import Result
from vsem_ref.workflows.config import Config

Progress = Callable[[str], AbstractContextManager[Watcher]]  # is given the name of each job
Examiner = Callable[[Asker, Sequence[Case], Watcher], Result]


def no_progress(job: str) -> AbstractContextManager[Watcher]:
    return nullcontext(lambda done: None)


@dataclass(frozen=True)
class Plan:
    config: Config = field(default_factory=lambda: Config({}))
    ops: Sequence[str] = ()  # By default, those that are offered or that the config names.
    seed: int = 0
    quick: bool = False
    only: Sequence[str] = ()  # cases, by id or as JSON, to compare in place of all and undiagnosed
    examiner: Callable[[int], Examiner] = lambda count: examine  # is told how many ops there are
    progress: Progress = no_progress
    call: Binding | None = None  # how to call the code, for one op
    as_submission: bool = False  # What the code declares or declines does not excuse it.


def offers_in(hello: object) -> dict[str, Offer]:
    """The ops of a reply to `hello` that are known here, with their declared conventions."""
    ops = hello.get("ops") if isinstance(hello, dict) else None
    if not isinstance(ops, dict):
        raise ValueError(
            'the result of hello must look like {"name": "mylib", "ops": {"cosine": {}}}'
        )
    known = [name for name in catalogue.NAMES if name in ops]
    if not known:
        found = ", ".join(list(ops)[:9])[:200] or "nothing"
        raise ValueError(f"it offers {found}; the ops are {', '.join(catalogue.NAMES)}")
    return {
        name: Offer(catalogue.find(name).read_conventions(ops[name], "hello")) for name in known
    }


def check(subject: Subject, offers: Mapping[str, Offer], plan: Plan) -> list[Result]:
    results = []
    names = dict.fromkeys(plan.ops or [*offers, *plan.config.ops])
    examiner = plan.examiner(len(names))
    for name in names:
        if name in offers:
            results.append(_check_op(subject, catalogue.find(name), offers[name], plan, examiner))
        else:
            results.append(Result(name, problems=["The implementation does not offer this op."]))
    return results


def _check_op(subject: Subject, op: BaseOp, offer: Offer, plan: Plan, examiner: Examiner) -> Result:
    pinned = plan.config.of(op.name)
    asker = Asker(subject, op, offer, op.defaults | offer.conventions | pinned.conventions)
    if plan.only:
        cases = [_one_case(op, wanted, plan.seed) for wanted in plan.only]
        return conclude(asker, collect(asker, cases), diagnosing=False)
    with plan.progress(op.name) as watch:
        cases = listing.cases(op, plan.seed, plan.quick)
        result = examiner(asker, cases, watch)
    result.quick = plan.quick
    settings.excuse(op, pinned, result)
    settings.hold_to(op, pinned, result, asked={case.id for case in cases})
    return result


def _one_case(op: BaseOp, wanted: str, seed: int) -> Case:
    """The case with an id, or with some arguments as JSON."""
    if not wanted.lstrip().startswith("{"):
        if case := listing.find(op, wanted, seed):
            return case
        raise ValueError(
            f"{op.name} has no case {wanted!r}; `vsem cases --op {op.name}` lists them"
        )
    args = read_arguments(op, wanted)
    if isinstance(op, Op) and op.accepts(args):
        return Case("given", "given on the command line", args, not op.is_small(args), listed=False)
    for case in listing.cases(op, seed):  # A chosen case may lie outside the ordinary range.
        if case.args == args:
            return case
    try:
        op.reference(**args)
    except (ValueError, TypeError) as error:
        raise ValueError(f"bad arguments for {op.name}: {error}") from None
    raise ValueError("no verdict rests on that input: it is out of range, or ill-conditioned")


def read_arguments(op: BaseOp, text: str) -> Args:
    """Arguments that a user typed as JSON, or a ValueError that says what is wrong."""
    try:
        args = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"bad arguments for {op.name}: {error}") from None
    if not isinstance(args, dict) or args.keys() != set(op.parameters):
        names = ", ".join(op.parameters)
        raise ValueError(f"bad arguments for {op.name}: it needs an object with {names}")
    return args
