"""Install every library that has a ready adapter, check it, and rewrite spec/libraries.md.

It needs Node, npm and, for Annoy, a C++ compiler. A fault goes on the page only with a direct call
that confirms it: add that to CONFIRMATIONS.
"""

import json
import os
import subprocess
import sys
import venv
from textwrap import dedent
from typing import NamedTuple

from tests.data import ROOT
from vsem_ref.adapters import ready
from vsem_ref.oracle import ops

HOME = ROOT / ".libraries"
PYTHON = HOME / "python" / "bin" / "python"
PAGE = ROOT / "spec" / "libraries.md"
START, END = "<!-- results -->", "<!-- /results -->"
ON_PYPI = {"sklearn": "scikit-learn", "faiss": "faiss-cpu"}  # The rest have their adapter's name.


class Confirmation(NamedTuple):
    sentence: str
    code: str  # It calls the library without the adapter.
    printed: str


_NAN = "`[[0, 0], [1, 1]]` has the singular values √2 and 0, but a rotation divides 0 by 0."
CONFIRMATIONS = {
    ("gensim", "cbow_step", "cbow-undivided-gradient"): Confirmation(
        "Each of n context words gets the whole gradient of their mean. Here n = 2, so `a` should"
        " move by (1 − σ(0)) / 2, about 0.25.",
        """
        from gensim.models import Word2Vec

        text = [["a", "b", "c"]]
        m = Word2Vec(vector_size=1, window=1, min_count=1, sample=0, sorted_vocab=0, alpha=1)
        m.build_vocab(text)
        m.wv.vectors[:], m.syn1neg[1], m.cum_table[:] = 0, 1, 1  # Only b's output is not 0.
        m.train(text, total_examples=1, epochs=1)
        print(f"{m.wv['a'][0]:.3f}")
        """,
        "0.506",
    ),
    ("nltk", "spearman", "ties-not-averaged"): Confirmation(
        "Tied scores share their lowest rank, and go into a formula that holds only without ties."
        " This correlation is −0.5.",
        """
        from nltk.metrics.spearman import ranks_from_scores, spearman_correlation

        x, y = [("b", 1), ("a", 0), ("c", 0)], [("c", 1), ("a", 0), ("b", 0)]
        print(spearman_correlation(ranks_from_scores(x), ranks_from_scores(y)))
        """,
        "0.5",
    ),
    ("numeric", "svd", "zero-singular-value"): Confirmation(
        _NAN, 'console.log(require("numeric").svd([[0, 0], [1, 1]]).S);', "[ 0, NaN ]"
    ),
    ("scipy", "cosine", "integer-overflow"): Confirmation(
        "For lists of integers, ‖v‖²‖w‖² wraps around in 64 bits. This distance is 0.04.",
        """
        from scipy.spatial.distance import cosine

        print(cosine([60000, 80000], [80000, 60000]))
        """,
        "0.0",
    ),
    ("simsimd", "cosine", "zero-vector-score"): Confirmation(
        "Two zero vectors are at distance 0, a cosine of 1, so two empty documents match perfectly."
        " It is the only case that fails.",
        """
        import numpy, simsimd

        print(simsimd.cosine(numpy.zeros(2), numpy.zeros(2)))
        """,
        "0.0",
    ),
    ("svd-js", "svd", "zero-singular-value"): Confirmation(
        _NAN, 'console.log(require("svd-js").SVD([[0, 0], [1, 1]]).q);', "[ 0, NaN ]"
    ),
}


def run(*command, statuses=(0,)):
    """The output of a command, run where the libraries are."""
    env = os.environ | {"PYTHONPATH": str(ROOT), "OMP_NUM_THREADS": "1"}
    done = subprocess.run(command, cwd=HOME, env=env, capture_output=True, encoding="utf-8")
    if done.returncode not in statuses or not done.stdout:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
    return done.stdout


def in_python(name):
    return ready()[name].suffix == ".py"


def install():
    HOME.mkdir(exist_ok=True)
    (HOME / ".gitignore").write_text("*\n")
    (HOME / "package.json").write_text("{}\n")
    if not PYTHON.exists():
        venv.create(HOME / "python", with_pip=True)
    from_pypi = [ON_PYPI.get(name, name) for name in ready() if in_python(name)]
    run(PYTHON, "-m", "pip", "install", "--upgrade", *from_pypi)
    from_npm = [f"{name}@latest" for name in ready() if not in_python(name)]
    run("npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", *from_npm)


def confirmed(name, op, cause):
    """The paragraph on a fault, once its direct call has shown it."""
    if (name, op, cause) not in CONFIRMATIONS:
        sys.exit(f"{name}, {op}: {cause or 'a failure'} is new. Confirm it, or fix the oracle.")
    sentence, code, printed = CONFIRMATIONS[name, op, cause]
    code = dedent(code).strip()
    found = run(*([PYTHON, "-c"] if in_python(name) else ["node", "-e"]), code).strip()
    if found != printed:
        sys.exit(f"{name}, {op}: the direct call prints {found}, not {printed}")
    language, comment = ("py", "#") if in_python(name) else ("js", "//")
    return f"**{name}, `{cause}`.** {sentence}\n\n```{language}\n{code}\n{comment} {printed}\n```"


def cells(op, result):
    defaults, conventions = ops.find(op).defaults(), result["conventions"].items()
    chosen = [
        f"{key} = {x:.1g}" if isinstance(x, float) else f"{key} = {x}"
        for key, x in conventions
        if x != defaults[key]
    ]
    skipped = f" (+{result['unsupported']})" if result["unsupported"] else ""
    faults = [f"`{f['cause']}` ({f['count']})" for f in result["findings"]]
    compared = f"{result['compared']}{skipped}"
    return [f"`{op}`", result["verdict"], compared, ", ".join(chosen), ", ".join(faults)]


def results():
    rows = [["Library", "Version", "Op", "Verdict", "Cases", "Conventions", "Faults"], ["---"] * 7]
    faults = []
    for name in ready():
        check = PYTHON, "-m", "vsem_ref", "check", "--format=json", name
        report = json.loads(run(*check, statuses=(0, 1)))
        print(report["implementation"], flush=True)
        for op, result in report["ops"].items():
            rows.append([name, report["implementation"].split()[-1], *cells(op, result)])
            faults += [confirmed(name, op, finding["cause"]) for finding in result["findings"]]
    table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    return "\n\n".join([table, "## Faults, and the direct calls that confirm them", *faults])


if __name__ == "__main__":
    install()
    before, _, rest = PAGE.read_text(encoding="utf-8").partition(START)
    PAGE.write_text(f"{before}{START}\n\n{results()}\n\n{END}{rest.partition(END)[2]}", "utf-8")
