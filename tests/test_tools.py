"""The tools are run by hand, so nothing else would show that one no longer starts."""

import pkgutil
from importlib import import_module
from itertools import chain

import pytest

import tests.tools
from tests.tools.benchmarks import commands
from vsem_ref.cli.main import COMMANDS

# The adapters and direct calls of other libraries are scripts, in folders that are no packages.
MODULES = [module.name for module in pkgutil.walk_packages(tests.tools.__path__, "tests.tools.")]


@pytest.mark.parametrize("name", MODULES)
def test_every_tool_imports(name):
    try:
        import_module(name)
    except ModuleNotFoundError as error:
        if error.name.partition(".")[0] in ("tests", "vsem_ref"):
            raise
        pytest.skip(f"it needs {error.name}")


def test_the_benchmark_has_every_command():
    jobs = chain(commands.WRITING_ONCE, commands.WITHOUT_DATA, *commands.JOBS.values())
    assert {job.split()[0] for job in jobs} >= set(chain(*COMMANDS.values()))
