"""Do the tests and the oracle notice a wrong formula? The figures of spec/mutation.md.

    python -m tests.tools.experiments.mutants [--sample N] [MODULE | MODULE.FUNCTION]…

mutmut writes the mutants. Each lives only in a forked process, so the tests are collected once,
and the oracle, whose models share code with the formulas, is never itself mutated.
"""

import argparse
import ast
import contextlib
import gc
import inspect
import multiprocessing
import os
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
from random import Random
from typing import NamedTuple

import hypothesis
import pytest
from _pytest.runner import runtestprotocol

from tests.data import ROOT
from tests.formulas.support import close
from tests.oracle.support import Plain
from vsem_ref import catalogue
from vsem_ref.formulas import text
from vsem_ref.oracle.calling.subject import Asker, Offer
from vsem_ref.oracle.definition import Loss, NoResult, StatisticalOp, Trial, listing
from vsem_ref.oracle.examine import examine, judge
from vsem_ref.oracle.judging.theory import Theory

FORMULA_TESTS = ["tests/formulas", "tests/test_examples.py", "vsem_ref/formulas"]
OPTIONS = ["-qq", "--tb=no", "--assert=plain", "-Wignore", "--ignore-glob=*/test_chapters.py"]
SHARED = "checks", "vectors"  # Every test reaches these, so others' slow tests are left out.
SLOW = 0.02  # seconds of a test
PATIENCE = 2  # seconds for a small case, which the reference answers in about a millisecond
MEMORY = 4 << 30  # bytes for a mutant
FURTHER_SEEDS = 1, 2, 3
DIED = NoResult(Loss.HANG, "out of time or memory")


class Mutant(NamedTuple):
    module: str
    function: str
    original: str
    source: str

    @property
    def home(self):
        return import_module(f"vsem_ref.formulas.{self.module}")

    @property
    def change(self):
        old, new = (ast.unparse(ast.parse(s)).splitlines() for s in (self.original, self.source))
        return next((f"{a.strip()}  →  {b.strip()}" for a, b in zip(old, new) if a != b), "")

    @property
    def is_wording(self):
        return logic(self.original, self.home) == logic(self.source, self.home)

    def install(self):
        made = {}
        exec(self.source, vars(self.home), made)
        (mutated,) = made.values()
        for part in "__code__", "__defaults__", "__kwdefaults__":
            setattr(attrgetter(self.function)(self.home), part, getattr(mutated, part))


def mutations(module):
    """For each mutant, its function's name, and a function that writes it, which is slow."""
    from mutmut.mutation.file_mutation import create_mutations, deep_replace

    def write(name, function, mutation):
        mutated = deep_replace(function, mutation.original_node, mutation.mutated_node)
        return Mutant(module, name, tree.code_for_node(function), tree.code_for_node(mutated))

    source = (ROOT / f"vsem_ref/formulas/{module}.py").read_text(encoding="utf-8")
    tree, found, *_ = create_mutations(module, source)
    classes = [node for node in ast.parse(source).body if isinstance(node, ast.ClassDef)]
    methods = {f.name: f"{c.name}.{f.name}" for c in classes for f in c.body if hasattr(f, "name")}
    for mutation in found:
        if function := mutation.contained_by_top_level_function:
            name = methods.get(function.name.value, function.name.value)
            yield f"{module}.{name}", partial(write, name, function, mutation)


def logic(code, module):
    """A function without its error messages, or the names and nouns that go into them."""
    tree = ast.parse(code)
    for call in [node for node in ast.walk(tree) if isinstance(node, ast.Call)]:
        name = ast.unparse(call.func)
        if name.endswith("Error"):
            call.args = []
        with contextlib.suppress(AttributeError, TypeError, ValueError):
            parameters = inspect.signature(attrgetter(name)(module)).parameters
            for i, parameter in enumerate(list(parameters)[: len(call.args)]):
                if parameter in ("name", "of"):
                    call.args[i] = ast.Constant("")
    return ast.dump(tree)


class Probe(NamedTuple):
    subject: object  # a test or an op
    result: object  # with no mutant
    reaches: set  # of (module, function)
    seconds: float

    def meets(self, mutant):
        return (mutant.module, mutant.function) in self.reaches


def probe(subject, run):
    def note(frame, *_):
        reached.add((frame.f_code.co_filename, frame.f_code.co_qualname))

    reached, start = set(), time.process_time()
    text._PLAIN.clear()  # a cache, which would hide the function behind it
    sys.settrace(note)
    result = run(subject)
    sys.settrace(None)
    text._PLAIN.clear()
    places = {(Path(file).stem, name) for file, name in reached if "vsem_ref/formulas" in file}
    return Probe(subject, result, places, time.process_time() - start)


def apart(mutant, job):
    """What a function gives under a mutant, in another process."""
    reader, writer = multiprocessing.Pipe(duplex=False)
    if not (child := os.fork()):
        try:
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
            mutant.install()
            writer.send(job())
        finally:
            os._exit(0)
    writer.close()
    try:
        return reader.recv()
    except (EOFError, OSError):
        return DIED
    finally:
        os.waitpid(child, 0)


def die_after(seconds):
    signal.setitimer(signal.ITIMER_PROF, seconds)


def passes(test):
    names = test.dtest.globs if hasattr(test, "dtest") else {}  # A doctest clears them.
    kept = dict(names)
    reports = runtestprotocol(test, log=False)
    names.update(kept)
    return not any(report.failed for report in reports)


def tests_verdict(mutant, tests):
    def can_wait(test):
        is_own = test.subject.path.stem.removeprefix("test_") == mutant.module
        return test.seconds > SLOW and not is_own

    def verdict():
        for test in sorted(tests, key=lambda test: (can_wait(test), test.seconds)):
            if test.meets(mutant) and not (mutant.module in SHARED and can_wait(test)):
                die_after(1 + 3 * test.seconds)
                if not passes(test.subject):
                    return "killed"
        return "SURVIVED"

    found = apart(mutant, verdict)
    return "timed out" if found == DIED else found


def answer(op, case):
    return Plain(op.reference).ask(op.name, case).answer


def questions(op):
    """The cases of `vsem check --quick`, and those of further seeds."""
    seeds = () if isinstance(op, StatisticalOp) else FURTHER_SEEDS
    further = [case for seed in seeds for case in listing.seeded(op, seed, quick=True)]
    return listing.cases(op, quick=True), further


def answers(op, cases):
    found = []
    for case in cases:
        die_after(PATIENCE)
        found.append(answer(op, case))
    die_after(0)
    return found


class Mutated(NamedTuple):
    """A mutant as a subject, for an op that chooses its own questions as it goes."""

    mutant: Mutant

    def ask(self, op, case):
        found = apart(self.mutant, partial(answers, catalogue.find(op), [case]))
        return Trial(case, DIED if found == DIED else found[0])


def is_refuted(mutant, op, cases, given):
    if isinstance(op, StatisticalOp):
        return not examine(Asker(Mutated(mutant), op, Offer(), op.defaults), cases).passes
    theory, trials = Theory(op, op.defaults), list(map(Trial, cases, given))
    return not (all(map(theory.explains, trials)) and judge(theory, trials).passes)


def oracle_verdict(mutant, ops):
    reached = [op for op in ops if op.meets(mutant)]
    verdict = "same results" if reached else "in no op"
    for turn, (if_wrong, if_dead) in enumerate([("caught", "timed out"), ("MISSED", "MISSED")]):
        for op, rounds, *_ in reached:
            cases, usual = rounds[turn]
            given = apart(mutant, partial(answers, op, cases))
            if given == DIED:
                return if_dead
            if repr(given) == repr(usual):  # As text, NaN equals NaN.
                continue
            if is_refuted(mutant, op, cases, given):
                return if_wrong
            if not all(map(are_alike, given, usual)):
                verdict = "another right answer"
    return verdict


def are_alike(given, usual):
    if isinstance(given, NoResult) or isinstance(usual, NoResult):
        return type(given) is type(usual)
    with contextlib.suppress(AssertionError, TypeError, ValueError):
        return repr(given) == repr(usual) or close(given, usual, 1e-9)


def op_probe(name):
    op = catalogue.find(name)
    rounds = questions(op)  # Building a case may call a formula, which its op does not reach.
    return probe(op, lambda op: [(cases, [answer(op, c) for c in cases]) for cases in rounds])


class Experiment:
    """A pytest plugin that takes over once the tests are collected."""

    def __init__(self, writers):
        self.writers = writers

    def pytest_sessionstart(self):  # A failing example need not be shrunk.
        hypothesis.settings.register_profile(
            "mutants", hypothesis.settings.default, phases=["explicit", "generate"]
        )
        hypothesis.settings.load_profile("mutants")

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session):
        tests = [probe(test, passes) for test in session.items]
        if failing := [test.subject.nodeid for test in tests if not test.result]:
            pytest.exit(f"these fail with no mutant: {failing}")
        ops = sorted(map(op_probe, catalogue.NAMES), key=attrgetter("seconds"))
        gc.freeze()
        by_tests, by_oracle = Counter(), Counter()
        for number, write in enumerate(self.writers, 1):
            mutant, tested, judged = write(), "wording", "wording"
            if not mutant.is_wording:
                tested, judged = tests_verdict(mutant, tests), oracle_verdict(mutant, ops)
            by_tests[tested] += 1
            by_oracle[judged] += 1
            place = f"{mutant.module}.{mutant.function}"
            print(f"{number} | {tested} | {judged} | {place}: {mutant.change}", flush=True)
        print(f"tests: {dict(by_tests)}\noracle: {dict(by_oracle)}")
        return True


def chosen(places, sample):
    """The mutants of some modules or functions, in a seeded random order."""
    modules = dict.fromkeys(place.partition(".")[0] for place in places)
    writers = [
        write
        for module in modules
        for function, write in mutations(module)
        if module in places or function in places
    ]
    Random(0).shuffle(writers)
    print(f"{len(writers[:sample])} of {len(writers)} mutants", flush=True)
    return writers[:sample]


def main():
    known = sorted(path.stem for path in ROOT.glob("vsem_ref/formulas/[a-z]*.py"))
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("places", nargs="*", default=known, metavar="MODULE[.FUNCTION]")
    parser.add_argument("--sample", type=int, metavar="N", help="try so many, chosen at random")
    args = parser.parse_args()
    if any(place.partition(".")[0] not in known for place in args.places):
        parser.error(f"the modules are {', '.join(known)}")
    if "MUTANTS_IN_COPY" in os.environ:
        experiment = Experiment(chosen(args.places, args.sample))
        return pytest.main([*OPTIONS, *FORMULA_TESTS], [experiment])
    with tempfile.TemporaryDirectory() as copy:
        for folder in "vsem_ref", "tests", "spec":
            shutil.copytree(ROOT / folder, Path(copy, folder))
        shutil.copy(ROOT / "pyproject.toml", copy)
        Path(copy, "setup.cfg").write_text("[mutmut]\nsource_paths = vsem_ref/formulas\n")
        # Without the real corpora, which not everyone has.
        env = os.environ | {"MUTANTS_IN_COPY": "1", "VSEM_DATA": str(Path(copy, "absent"))}
        # A pool of threads does not survive a fork, and its user would wait for it for ever.
        env |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        command = [sys.executable, "-m", __spec__.name, *sys.argv[1:]]
        return subprocess.call(command, cwd=copy, env=env)


if __name__ == "__main__":
    sys.exit(main())
