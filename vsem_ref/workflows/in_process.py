"""Checking Python functions without starting a command, for `assert_conforms`."""

from collections.abc import Callable, Mapping

from vsem_ref import catalogue
from vsem_ref.oracle.calling.functions import Functions
from vsem_ref.oracle.calling.subject import Offer
from vsem_ref.oracle.judging.results import Report
from vsem_ref.workflows.check import Plan, check


def report(
    functions: Mapping[str, Callable[..., object]],
    conventions: Mapping[str, object],
    seed: int = 0,
    quick: bool = False,
) -> Report:
    if not functions:
        raise ValueError("name at least one op, as in assert_conforms(cosine=my_cosine)")
    if strays := conventions.keys() - functions.keys():
        raise ValueError(f"conventions must map each op to its own, but has {sorted(strays)}")
    offers = {
        name: Offer(catalogue.find(name).read_conventions(conventions.get(name, {}), "conventions"))
        for name in functions
    }
    results = check(Functions(functions), offers, Plan(seed=seed, quick=quick))
    name = ", ".join(getattr(f, "__name__", op) for op, f in functions.items())
    return Report(name, results, in_process=True)
