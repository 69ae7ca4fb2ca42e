"""Every command that a report prints runs, and fails again."""

import shlex
from pathlib import Path

import pytest

HEAD = "import math, vsem_ref\nfrom collections import Counter\nright = vsem_ref.cosine\n"
SUBJECTS = {
    "a fault under another convention": """
def tfidf(documents):
    df = Counter(term for document in documents for term in document)
    n = len(documents)
    return [{t: math.log10(c + 1) * math.log2(n / df[t]) for t, c in Counter(d).items()}
            for d in documents]
""",
    "a difference": "def cosine(v, w): return 1 - right(v, w)",
    "a size that no case has": "def cosine(v, w): return right(v, w) / (1 + (len(v) > 1500))",
    "an input with no value": "def cosine(v, w): return right(v, w) if any(v) else 7",
    "a harmful guard": """
def cosine(v, w): return sum(x * y for x, y in zip(v, w)) / (math.hypot(*v) * math.hypot(*w) + 1e-6)
""",
    "a crash": "def cosine(v, w): return __import__('os')._exit(3) if v == [12] else right(v, w)",
    "a cache": """
def cosine(v, w, lengths={}):
    length = lengths.setdefault((len(v), v[0]), math.hypot(*v))
    return sum(x * y for x, y in zip(v, w)) / length / math.hypot(*w)
""",
}


@pytest.mark.parametrize("name", SUBJECTS)
def test_a_rerun_fails_again(vsem, name):
    Path("mine.py").write_text(HEAD + SUBJECTS[name])
    quick = [] if "size" in name else ["--quick"]
    (op,) = vsem("check", "mine.py", "--format=json", *quick).json["ops"].values()
    (finding,) = op["findings"] or [op["example"]]
    again = vsem("check", "--format=json", *shlex.split(finding["rerun"])[2:])
    (op,) = again.json["ops"].values()
    assert again.status == 1
    assert (op["findings"][-1]["args"], op["findings"][-1]["actual"]) == (
        finding["args"],
        finding["actual"],
    )
    assert (finding["kind"] == "state") == (name == "a cache")


def test_a_long_typed_case_can_be_run_again(vsem):
    Path("mine.py").write_text("def cosine(v, w): return 0.5")
    case = f'{{"v": {list(range(500))}, "w": {list(range(500))}}}'
    report = vsem("check", "--op=cosine", "--case", case, "mine.py", "--format=json")
    rerun = report.json["ops"]["cosine"]["findings"][0]["rerun"]
    assert vsem(*shlex.split(rerun)[1:]).status == 1
