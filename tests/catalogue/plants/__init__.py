"""What the tests of the catalogue need to know of each op, in a module for each family.

A module may define these, each keyed by an op's name:

    PLANTS   {cause: function} for faults that are recognised by undoing them, or by a looser check
    NEEDS    {cause or key: conventions} where under the defaults it would change nothing
    ALIKE    {key: options} that the cases need not tell from the others, with the reason beside it
"""

import pkgutil
from functools import cache
from importlib import import_module


@cache
def table(name):
    modules = [import_module(f"{__name__}.{m.name}") for m in pkgutil.iter_modules(__path__)]
    return {op: entry for module in modules for op, entry in getattr(module, name, {}).items()}


def of(name, op):
    return table(name).get(op.name, {})
