"""A user's own cases: arguments that are typed, or kept in a file of JSON lines."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from vsem_ref import catalogue
from vsem_ref.files.streams import read_text
from vsem_ref.oracle.definition import Args, BaseOp, Case, Conventions, Op, listing
from vsem_ref.oracle.definition.values import each_number, finite, is_number, leaves, parts, show
from vsem_ref.oracle.judging.theory import ModelError, Theory

PREFIX = "own-"
DIGITS = 10  # of an id. Among 10,000 cases, two share one in fewer than one file of 20,000.
LINE = '{"op": "cosine", "args": {"v": [3, 4], "w": [4, 3]}}'


def read(paths: Sequence[str]) -> dict[str, list[Case]]:
    """The cases of some files, by op. One that is there twice counts once."""
    found: dict[str, dict[str, Case]] = {}
    for path in dict.fromkeys(paths):
        for op, case in _cases_in(path):
            found.setdefault(op, {}).setdefault(case.id, case)
    return {op: list(cases.values()) for op, cases in found.items()}


def typed(op: BaseOp, text: str) -> Case:
    """The case of some arguments on the command line."""
    args = _arguments(op, _parsed(text, "--case"), "--case")
    return Case("given", "--case", args, not op.is_small(args), listed=False, as_given=True)


def confirm(
    op: BaseOp, declared: Conventions, cases: Sequence[Case], fit: Callable[[Case], Case | None]
) -> None:
    """Refuse a case that would go unasked, or that has no expected value under some conventions."""
    for case in cases:
        if not (fitted := fit(case)):
            raise ValueError(
                f"{case.purpose}: it cannot be asked, as it does not fit the declared precision"
                " or inputs, or a size that is built into the code"
            )
        try:
            if isinstance(op, Op):
                Theory(op, declared).predict(fitted)
        except ModelError:
            raise ValueError(f"{case.purpose}: it has no result under these conventions") from None


def _cases_in(path: str) -> Iterator[tuple[str, Case]]:
    """Each case with its op. Its purpose is its place, and its id depends only on its arguments."""
    if path == "-":
        raise ValueError("the cases must be in a file, as a re-run reads them again")
    text = read_text(path)
    if not text.strip():
        raise ValueError(f"{path}: the file is empty; give it a line for each case, as in {LINE}")
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            place = f"{path}, line {number}"
            op, args = _op_and_arguments(line, place)
            id = PREFIX + hashlib.sha256(json.dumps(args).encode()).hexdigest()[:DIGITS]
            yield op.name, Case(id, place, args, large=not op.is_small(args), as_given=True)


def _op_and_arguments(line: str, place: str) -> tuple[BaseOp, Args]:
    entry = _parsed(line, place)
    if not (isinstance(entry, dict) and isinstance(entry.get("op"), str) and "args" in entry):
        raise ValueError(f"{place}: each line needs an op and its args, as in {LINE}")
    op = catalogue.find(entry["op"], place)
    return op, _arguments(op, entry["args"], place)


def _parsed(text: str, place: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        why = f"{error.msg} (column {error.colno})"
        raise ValueError(f"{place}: this is not JSON on one line: {why}") from None
    except (ValueError, RecursionError):
        raise ValueError(f"{place}: a number is too long, or lists are nested too deeply") from None


def _arguments(op: BaseOp, given: object, place: str) -> Args:
    if not isinstance(given, dict) or given.keys() != set(op.parameters):
        names = ", ".join(op.parameters)
        raise ValueError(f"{place}: bad arguments for {op.name}: it needs an object with {names}")
    args = {name: given[name] for name in op.parameters}
    try:
        why = _why_not(op, args)
    except RecursionError:
        raise ValueError(f"{place}: lists are nested too deeply") from None
    if why and not _is_chosen(op, args):
        raise ValueError(f"{place}: {why}")
    return args


def _is_chosen(op: BaseOp, args: Args) -> bool:
    """Such a case may lie outside the ordinary range. The small ones are quicker to make."""
    return any(case.args == args for quick in (True, False) for case in _listed(op, quick))


def _why_not(op: BaseOp, args: Args) -> str:
    """What stands in the way of a verdict on some arguments, if anything does."""
    if not isinstance(op, Op):
        return f"{op.name} is judged only on the corpora and settings that it is known to settle on"
    for leaf in leaves(args):
        if not (is_number(leaf) or isinstance(leaf, str)):
            return f"bad arguments for {op.name}: {show(leaf)} is neither a number nor a word"
    # The reference also refuses what has no value. Such input is told from malformed input by
    # being taken once its zeros are filled, or by being refused just as a chosen case is.
    filled, refusal = _without_zeros(args), _refusal(op, args)
    if refusal and _refusal(op, filled) not in _fair_refusals(op):
        return f"bad arguments for {op.name}: {refusal}"
    try:
        expected = Theory(op, op.defaults).predict(Case("given", "", args))
    except ModelError:
        return f"bad arguments for {op.name}: {refusal or 'they have no result'}"
    if expected and (expected.undefined or expected.refusable):
        return ""
    is_degenerate = op.edges(args) or _has_a_zero_row(args)
    if op.accepts(args) or (is_degenerate and op.accepts(filled)):
        return ""
    return "no verdict rests on that input: it is outside the ordinary range, or ill-conditioned"


def _refusal(op: BaseOp, args: Args) -> str:
    try:
        op.reference(**args)
    except (TypeError, ValueError, ArithmeticError, LookupError) as error:
        return str(error)
    return ""


@cache
def _fair_refusals(op: BaseOp) -> set[str]:
    return {"", *(_refusal(op, case.args) for case in _listed(op, True))}


@cache
def _listed(op: BaseOp, quick: bool) -> list[Case]:
    return listing.cases(op, quick=quick)


def _without_zeros(args: Args) -> Args:
    return {name: _filled(value) for name, value in args.items()}


def _filled(value: object) -> object:
    """With 1 for each 0, or with less where that would bring a tiny vector into range."""
    filler = min(1, max(map(abs, finite(value)), default=0) or 1)
    return each_number(lambda x: x or filler, value)


def _has_a_zero_row(value: object) -> bool:
    if isinstance(value, list) and value and all(x == 0 for x in value):
        return True
    return any(map(_has_a_zero_row, parts(value)))
