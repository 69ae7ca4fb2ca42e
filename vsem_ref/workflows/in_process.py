"""Checking Python functions without starting a command, for `assert_conforms`."""

from collections.abc import Callable, Mapping
from types import SimpleNamespace

from vsem_ref import catalogue
from vsem_ref.adapters.host.code import Code, caller
from vsem_ref.adapters.host.signatures import description
from vsem_ref.oracle.calling.functions import Functions
from vsem_ref.oracle.judging.results import Report
from vsem_ref.workflows import config, own_cases
from vsem_ref.workflows.binding import Binder
from vsem_ref.workflows.check import Plan


def report(
    functions: Mapping[str, Callable[..., object]],
    conventions: Mapping[str, Mapping[str, object]],
    seed: int = 0,
    quick: bool = False,
    config_file: str = "",
) -> Report:
    if not functions:
        raise ValueError("name at least one op, as in assert_conforms(cosine=my_cosine)")
    if strays := conventions.keys() - functions.keys():
        raise ValueError(f"conventions must map each op to its own, but has {sorted(strays)}")
    pinned = config.read(config_file) if config_file else config.Config({})
    for op in functions:
        pinned = pinned.assuming(catalogue.find(op), conventions.get(op, {}), "conventions")
    codes = {op: _code(op, function) for op, function in functions.items()}
    hello = {"ops": {}, "lacking": {}, "code": {op: description(codes[op]) for op in codes}}
    subject = Functions({**functions, "call": caller(codes)})
    plan = Plan(pinned, list(functions), seed, quick, own=own_cases.read(pinned.case_files))
    results = Binder(subject, hello, "", plan).check()
    name = ", ".join(getattr(f, "__name__", op) for op, f in functions.items())
    return Report(name, results, in_process=True)


def _code(op: str, function: Callable[..., object]) -> Code:
    name = getattr(function, "__name__", "")
    name = name if name.isidentifier() else op
    return Code(SimpleNamespace(**{name: function}), name)
