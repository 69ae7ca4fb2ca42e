"""Do the tests and the oracle notice a wrong formula? The figures of spec/mutation.md.

    python -m tests.tools.experiments.mutants [MODULE…]

mutmut writes the mutants. Each lives only in a forked process, so the tests are collected once,
and the oracle, whose models share code with the formulas, is never itself mutated.
"""

import ast
import contextlib
import gc
import multiprocessing
import os
import re
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from functools import partial
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import hypothesis
import pytest
from _pytest.runner import runtestprotocol
from vsem_ref.oracle.judge import judge
from vsem_ref.oracle.theory import NoResult, Trial

import vsem_ref
from tests.data import ROOT
from tests.formulas.support import close
from vsem_ref.formulas import checks, text
from vsem_ref.oracle import in_process, ops

QUICK_TESTS = ["tests/formulas", "tests/test_examples.py", "vsem_ref/formulas"]
FURTHER_SEEDS = range(1, 11)
TESTS, OPS = [], []  # a Probe for each; the forked processes inherit them
DIED = NoResult("hang", "out of time or memory")
call = in_process.caller(vars(vsem_ref))  # through JSON and back, as `vsem serve` answers


class Mutant(NamedTuple):
    module: str
    function: str
    source: str
    change: str
    wording: bool  # It changes only the text of an error.

    def install(self):
        module, made = import_module(f"vsem_ref.formulas.{self.module}"), {}
        exec(self.source, vars(module), made)
        for part in "__code__", "__defaults__", "__kwdefaults__":
            setattr(attrgetter(self.function)(module), part, getattr(*made.values(), part))


class Probe(NamedTuple):
    subject: object  # a test or an op
    result: object  # with no mutant
    reaches: set  # of (module, function)
    seconds: float


def mutants(module):
    from mutmut.mutation.file_mutation import create_mutations, deep_replace

    source = (ROOT / f"vsem_ref/formulas/{module}.py").read_text(encoding="utf-8")
    source = re.sub(r" *@lru_cache.*\n", "", source)  # mutmut passes over what is decorated.
    tree, mutations, *_ = create_mutations(module, source)
    classes = [node for node in ast.parse(source).body if isinstance(node, ast.ClassDef)]
    methods = {f.name: f"{c.name}.{f.name}" for c in classes for f in c.body if hasattr(f, "name")}
    found, originals = [], {}
    for mutation in mutations:
        if function := mutation.contained_by_top_level_function:
            name = methods.get(function.name.value, function.name.value)
            if name not in originals:
                originals[name] = _forms(tree.code_for_node(function))
            mutated = deep_replace(function, mutation.original_node, mutation.mutated_node)
            code = tree.code_for_node(mutated)
            (old, old_logic), (new, new_logic) = originals[name], _forms(code)
            change = next((f"{a.strip()}  →  {b.strip()}" for a, b in zip(old, new) if a != b), "")
            found.append(Mutant(module, name, code, change, old_logic == new_logic))
    return found


def _forms(code):
    """A function's lines, and its logic without error messages or the names that go into them."""
    tree = ast.parse(code)
    lines = ast.unparse(tree).splitlines()
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            name = getattr(node.func, "attr", getattr(node.func, "id", ""))
            if name.endswith("Error"):
                node.args = []
            elif name in ("sequence", "mapping"):
                node.args = [len(node.args), *node.args[1:2]]
            elif name == "_units" or (hasattr(checks, name) and name != "known"):
                node.args = [len(node.args), *node.args[1:]]
    return lines, ast.dump(tree)


def probe(subject, run):
    reached, start = set(), time.process_time()
    text._PLAIN.clear()  # a cache, which would hide the function behind it
    sys.settrace(
        lambda frame, *_: reached.add((frame.f_code.co_filename, frame.f_code.co_qualname))
    )
    result = run(subject)
    sys.settrace(None)
    text._PLAIN.clear()
    places = {(Path(file).stem, name) for file, name in reached if "vsem_ref/formulas" in file}
    return Probe(subject, result, places, time.process_time() - start)


def apart(mutant, jobs):
    """Yield what some (key, seconds allowed, function) give under a mutant, in another process."""
    reader, writer = multiprocessing.Pipe(duplex=False)
    if not (child := os.fork()):
        try:
            resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))
            mutant.install()
            for key, seconds, job, usual in jobs:
                signal.setitimer(signal.ITIMER_PROF, seconds)
                if (result := job()) != usual:
                    writer.send((key, result))
            writer.send(None)
        finally:
            os._exit(0)
    writer.close()
    try:
        yield from iter(reader.recv, None)
    except (EOFError, OSError):
        yield None, DIED
    finally:
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)


def passes(test):
    names = test.dtest.globs if hasattr(test, "dtest") else {}  # A doctest clears them.
    kept = dict(names)
    reports = runtestprotocol(test, log=False)
    names.update(kept)
    return not any(report.failed for report in reports)


def tests_verdict(mutant):
    def is_own(test):
        return test.subject.path.stem.removeprefix("test_") == mutant.module

    tests = [test for test in TESTS if mutant[:2] in test.reaches]
    if mutant.module in ("checks", "vectors"):  # All reach these: leave out others' slow tests.
        tests = [t for t in tests if is_own(t) or not t.subject.get_closest_marker("hypothesis")]
    tests.sort(key=lambda test: (test.seconds > 0.02 and not is_own(test), test.seconds))
    jobs = ((None, 1 + 3 * t.seconds, partial(passes, t.subject), True) for t in tests)
    for _, result in apart(mutant, jobs):
        return "timed out" if result == DIED else "killed"
    return "SURVIVED"


def questions(op):
    """The cases of `vsem check`, then those of further seeds, with the unmutated answers."""
    if op.assess:  # One epoch shows whether a mutant touches the trainer at all.
        cases = [case._replace(args=case.args | {"epochs": 1}) for case in op.cases(0)]
    else:
        further = [case for seed in FURTHER_SEEDS for case in op.cases(seed)]
        cases = op.cases(0) + [c._replace(id="further") for c in further if "random" in c.id]
    return [(case, call(op, case.args)) for case in cases]


def oracle_verdict(mutant):
    def ask(op, args):
        return next(apart(mutant, [(None, 60, partial(call, op, args), None)]), (None, None))[1]

    def refuted(op, case, answer):
        return bool(judge(op, [Trial(case, answer, 0)], {}, diagnose=None).findings)

    reached = [(p.subject, p.result) for p in OPS if mutant[:2] in p.reaches]
    verdict = "same results" if reached else "in no op"
    for further in False, True:
        jobs = (
            ((i, j), 10 if case.heavy else 2, partial(call, op, case.args), usual)
            for i, (op, asked) in enumerate(reached)
            for j, (case, usual) in enumerate(asked)
            if (case.id == "further") == further
        )
        for place, answer in apart(mutant, jobs):
            if answer == DIED:
                return "MISSED" if further else "timed out"
            op, asked = reached[place[0]]
            case, usual = asked[place[1]]
            if op.assess:
                trial = Trial(full := op.cases(0)[place[1]], ask(op, full.args), 0)
                wrong = not judge(op, [trial], {}, ask).passes
            else:
                wrong = refuted(op, case, answer)
            if wrong:
                return "MISSED" if further else "caught"
            if not _alike(answer, usual):
                verdict = "another right answer"
    return verdict


def _alike(answer, usual):
    with contextlib.suppress(AssertionError, TypeError, ValueError):
        return type(answer) is type(usual) is NoResult or close(answer, usual, 1e-9)


def verdicts(mutant):
    return ("wording",) * 2 if mutant.wording else (tests_verdict(mutant), oracle_verdict(mutant))


class Experiment(NamedTuple):
    """A pytest plugin that takes over once the tests are collected."""

    modules: tuple

    def pytest_sessionstart(self):  # A failing example need not be shrunk.
        hypothesis.settings.register_profile(
            "mutants", hypothesis.settings.default, phases=["explicit", "generate"]
        )
        hypothesis.settings.load_profile("mutants")

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session):
        TESTS.extend(probe(test, passes) for test in session.items)
        if failing := [test.subject.nodeid for test in TESTS if not test.result]:
            pytest.exit(f"these fail with no mutant: {failing}")
        found = [probe(ops.find(name), questions) for name in ops.NAMES]
        OPS.extend(sorted(found, key=lambda op: (bool(op.subject.assess), op.seconds)))
        gc.freeze()
        by_tests, by_oracle = Counter(), Counter()
        with multiprocessing.get_context("fork").Pool() as pool:
            for module, made in zip(self.modules, pool.map(mutants, self.modules, 1)):
                for mutant, (tests, oracle) in zip(made, pool.imap(verdicts, made)):
                    by_tests[tests] += 1
                    by_oracle[oracle] += 1
                    if tests == "SURVIVED" or oracle not in ("caught", "in no op", "wording"):
                        print(f"{tests} | {oracle} | {module}.{mutant.function}: {mutant.change}")
                print(f"{module}: {len(made)} mutants", flush=True)
        print(f"{by_tests.total()} mutants\ntests: {dict(by_tests)}\noracle: {dict(by_oracle)}")
        return True


def main(modules):
    known = sorted(path.stem for path in ROOT.glob("vsem_ref/formulas/[a-z]*.py"))
    if not set(modules) <= set(known):
        return f"the modules are {', '.join(known)}"
    if "MUTANTS_IN_COPY" in os.environ:
        options = ["-qq", "--tb=no", "--assert=plain", "-Wignore"]
        return pytest.main([*options, *QUICK_TESTS], [Experiment(tuple(modules or known))])
    with tempfile.TemporaryDirectory() as copy:
        for folder in "vsem_ref", "tests", "spec":
            shutil.copytree(ROOT / folder, Path(copy, folder))
        shutil.copy(ROOT / "pyproject.toml", copy)
        Path(copy, "setup.cfg").write_text("[mutmut]\nsource_paths = vsem_ref/formulas\n")
        # Without the real corpora, which not everyone has.
        env = os.environ | {"MUTANTS_IN_COPY": "1", "VSEM_DATA": str(Path(copy, "absent"))}
        return subprocess.call([sys.executable, "-m", __spec__.name, *modules], cwd=copy, env=env)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
