"""Test subjects for the oracle, written from the public contract without sight of the reference.

SOUND subjects follow the default conventions, each with its own arithmetic. VARIANTS follow other
respectable conventions. FAULTY subjects each hold one mistake. Call `load()` to fill the lists.
"""

import functools
import importlib
import pkgutil
from collections.abc import Callable
from typing import NamedTuple

import numpy as np


class Implementation(NamedTuple):
    """A function that answers one op, and the conventions that it declares."""

    name: str
    op: str
    function: Callable
    conventions: dict


SOUND: list[Implementation] = []
VARIANTS: list[Implementation] = []
FAULTY: list[Implementation] = []


def _register(group, op, conventions):
    def decorate(function):
        # Many subjects meet log(0) or an overflow on purpose; only their results matter.
        @functools.wraps(function)
        def quiet(*args, **kwargs):
            with np.errstate(all="ignore"):
                return function(*args, **kwargs)

        group.append(Implementation(f"{op}/{function.__name__}", op, quiet, dict(conventions)))
        return function

    return decorate


def sound(op, precision="float64", **declared):
    """Register a function that is right, to the given precision, under the default conventions."""
    return _register(SOUND, op, {"precision": precision, **declared})


def variant(op):
    """Register a function that is right under other conventions, which it does not declare."""
    return _register(VARIANTS, op, {})


def faulty(op, **declared):
    """Register a function whose results no convention explains."""
    return _register(FAULTY, op, declared)


def load():
    """Import every module of this package. A second call changes nothing."""
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
