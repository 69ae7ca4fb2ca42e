"""A whole check: which ops are asked, by which conventions, and what makes the run fail."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from vsem_ref.oracle import ops
from vsem_ref.oracle.config import NO_SETTINGS, Settings
from vsem_ref.oracle.identify import diagnose
from vsem_ref.oracle.judge import Ask, collect, judge
from vsem_ref.oracle.op import Case, Conventions, Op
from vsem_ref.oracle.results import Result
from vsem_ref.oracle.theory import Theory, Trial


def offered(hello: Any) -> dict[str, Conventions]:
    """The ops of a reply to `hello` that are known here, with their declared conventions."""
    if not isinstance(hello, dict) or not isinstance(hello.get("ops"), dict):
        raise ValueError(
            'the result of hello must look like {"name": "mylib", "ops": {"cosine": {}}}'
        )
    known = [name for name in ops.NAMES if name in hello["ops"]]
    if not known:
        found = ", ".join(list(hello["ops"])[:9])[:200] or "nothing"
        raise ValueError(f"it offers {found}; the ops are {', '.join(ops.NAMES)}")
    return {name: ops.find(name).checked(hello["ops"][name], "hello") for name in known}


def check(
    ask: Ask,
    declared: Mapping[str, Conventions],
    config: Mapping[str, Settings],
    only: Sequence[str] = (),
    seed: int = 0,
    case: str | None = None,
    explore: Callable[[Op, Callable[[Trial], bool]], list[Trial]] | None = None,
) -> list[Result]:
    results = []
    for name in dict.fromkeys(only or [*declared, *config]):
        if name not in declared:
            results.append(Result(name, problems=["The implementation does not offer this op."]))
            continue
        op, settings = ops.find(name), config.get(name, NO_SETTINGS)
        cases = [_one_case(op, case, seed)] if case else op.cases(seed)
        conventions = declared[name] | settings.conventions
        trials = collect(op, cases, ask)
        result = judge(op, trials, conventions, ask, None if case else diagnose)
        if explore and not (op.assess or result.findings):
            trials += explore(op, Theory(op, op.defaults() | result.conventions).is_refuted_by)
            result = judge(op, trials, conventions, ask)
        asked = {trial.case.id for trial in trials}
        heavy = [c.id for c in cases if c.heavy and c.id not in asked]
        if heavy and not result.problems:
            result.notes.append(f"It is too slow to be asked about {' and '.join(heavy)}.")
        if not case:
            hold_to(settings, result, asked)
        results.append(result)
    return results


def excuse(settings: Settings, result: Result) -> None:
    known = set(settings.known_failures)
    for finding in result.findings:
        finding.known = finding.cause in known or known.issuperset(finding.cases)


def hold_to(settings: Settings, result: Result, asked: set[str]) -> None:
    """Excuse the known failures, and object to what has changed since the config was written."""
    excuse(settings, result)
    known = set(settings.known_failures)
    failing = {entry for f in result.findings for entry in [f.cause, *f.cases]}
    causes = {fault.name for fault in ops.find(result.op).faults}
    for entry in sorted((known & (asked | causes)) - failing):
        result.problems.append(f"The known failure {entry} no longer occurs: take it off the list.")
    if settings.all_supported and result.unsupported:
        result.problems.append("Some cases are unsupported; none was when this op was pinned.")


def pinned(results: Sequence[Result], config: Mapping[str, Settings]) -> dict[str, dict[str, Any]]:
    """What `--pin` writes. The results are then judged by it."""
    changes = {}
    for result in results:
        if result.verdict != "untested":
            was_complete = config.get(result.op, NO_SETTINGS).all_supported
            complete = was_complete or not result.unsupported  # Pinning does not excuse a loss.
            changes[result.op] = result.conventions | {"all_supported": complete}
            if result.differences:
                now = ", ".join(f"{key} = {result.conventions[key]}" for key in result.differences)
                result.notes.append(f"Pinned {now}.")
            result.differences, result.example = {}, None
            result.verdict = result.verdict.replace("differs", "conforms")
    return changes


def _one_case(op: Op, wanted: str, seed: int) -> Case:
    """The case with an id, or with some arguments as JSON."""
    for case in op.cases(seed):
        if wanted in (case.id, json.dumps(case.args)):
            return case._replace(heavy=False)
    if not wanted.lstrip().startswith("{"):
        raise ValueError(
            f"{op.name} has no case {wanted!r}; `vsem cases --op {op.name}` lists them"
        )
    args = op.parse(wanted)
    if op.assess or not op.ordinary(**args):
        raise ValueError("no verdict rests on that input: it is out of range, or ill-conditioned")
    return Case("given", "given on the command line", args)
