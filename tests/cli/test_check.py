"""`vsem check`, its config file and `fuzz`, as a user runs them."""

import shlex
import shutil
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from vsem_ref import catalogue
from vsem_ref.workflows import config

HEAD = "import math, vsem_ref\n"
SOUND = HEAD + "def cosine(v, w): return vsem_ref.cosine(v, w)\n"
ABSOLUTE = HEAD + "def cosine(v, w): return abs(vsem_ref.cosine(v, w))\n"
NATS = HEAD + "def ppmi(counts, alpha): return vsem_ref.ppmi(counts, alpha, math.e)\n"


def file(source, name="mine.py"):
    Path(name).write_text(source)
    return name


@pytest.mark.parametrize("extent", ["--quick", pytest.param("--seed=1", marks=pytest.mark.slow)])
def test_the_reference_conforms_on_every_op(vsem, extent):
    done = vsem("check", extent, "--format=json", "--", sys.executable, "-m", "vsem_ref", "serve")
    assert done.status == 0 and done.json["format"] == 1
    assert {name: op["verdict"] for name, op in done.json["ops"].items()} == dict.fromkeys(
        catalogue.NAMES, "conforms"
    )


def test_a_python_file_may_print_import_its_neighbours_and_return_numpy(vsem):
    file(
        "import numpy as np\ndef tfidf(): pass\ndef unit(v): return v / np.linalg.norm(v)",
        "near.py",
    )
    file(
        "from near import *\nprint('hi')\ndef cosine(v, w):\n print(v,"
        " end='')\n return unit(v) @ unit(w)"
    )
    done = vsem("check", "--quick", "mine.py", "--python", sys.executable, "--format", "json")
    assert done.status == 0 and list(done.json["ops"]) == ["cosine"]
    file("from vsem_ref import cosine, ppmi\n__all__ = ['ppmi']")
    assert list(vsem("check", "--quick", "mine.py", "--format=json").json["ops"]) == ["ppmi"]


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
def test_a_commonjs_file_may_print_and_return_promises_of_typed_arrays(vsem):
    source = """exports.CONVENTIONS = {noise_distribution: {precision: "float32"}};
    exports.noise_distribution = async ({counts, alpha}) => {
      if (alpha > 1) throw Error("unsupported: steep"); console.log("working");
      const total = counts.reduce((sum, n) => sum + n ** alpha, 0);
      return Float32Array.from(counts, n => n ** alpha / total)}"""
    done = vsem("check", file(source, "mine.js"), "--format=json")
    assert done.status == 0 and done.json["ops"]["noise_distribution"]["unsupported"] > 0


@pytest.mark.parametrize("source", [ABSOLUTE, NATS.replace("math.e)", "math.e, 0.1)")])
def test_the_commands_in_a_report_work(vsem, source):
    report = vsem("check", "--quick", file(source)).out
    lines = {line[:12].strip(): line[12:] for line in report.splitlines()}
    again = vsem(*shlex.split(lines["re-run"])[1:])
    assert again.status == 1 and "1 compared, 1 failed" in again.out
    assert lines["expected"] in again.out and len(report.splitlines()) < 30
    assert vsem(*shlex.split(lines["by hand"])[1:]).status == 0


def test_a_function_that_is_nearly_named_after_an_op_is_said_to_be_unchecked(vsem):
    source = SOUND + "def tf_idf(corpus): pass\ndef load(path): pass\n"
    assert "just that name: tf_idf." in vsem("check", "--quick", file(source)).out


def test_pin_keeps_what_the_user_wrote(vsem):
    before = "\ufeff# mine\r\n\r\n[ppmi]  # this\r\nbase = 10  # why\r\n"
    before += "\r\n# next\r\n[cosine]\r\nundefined = 'error'"
    Path("vsem.toml").write_bytes(before.encode())
    assert vsem("check", "--quick", file(NATS + SOUND)).status == 1
    assert vsem("check", "--quick", "mine.py", "--pin").status == 0
    after = Path("vsem.toml").read_bytes().decode()
    assert after.startswith('\ufeff# mine\r\n\r\n[ppmi]  # this\r\nbase = "e"  # why\r\n')
    assert "\r\n\r\n# next\r\n[cosine]\r\nundefined = 'error'\r\n" in after
    assert vsem("check", "--quick", "mine.py", "--seed=5", "--pin").status == 0
    assert Path("vsem.toml").read_bytes().decode() == after


def test_pin_leaves_a_file_that_it_cannot_edit(vsem):
    file("ppmi = {base = 10}\n", "vsem.toml")
    assert vsem("check", "--quick", "--pin", file(NATS)).status == 2
    assert Path("vsem.toml").read_text() == "ppmi = {base = 10}\n"


def test_pin_does_not_pass_a_fault(vsem):
    assert vsem("check", "--quick", "--pin", file(ABSOLUTE)).status == 1
    assert vsem("check", "--quick", "mine.py").status == 1


@pytest.mark.parametrize(
    ("later", "said"),
    [
        (NATS, "does not offer"),
        (
            SOUND.replace("return", "\n if len(v) > 9: raise NotImplementedError\n return"),
            "none was",
        ),
        (SOUND.replace("w)\n", "w) if any(v) and any(w) else 0\n"), "undefined = zero"),
    ],
)
def test_what_was_pinned_is_held(vsem, later, said):
    assert vsem("check", "--pin", "--config=my.toml", file(SOUND + NATS)).status == 0
    done = vsem("check", "--quick", "--config=my.toml", file(later + NATS))
    assert done.status == 1 and said in done.out


def test_known_failures(vsem):
    file('[cosine]\nknown_failures = ["absolute-cosine"]', "vsem.toml")
    done = vsem("check", "--quick", file(ABSOLUTE), "--format=junit", "--output=report.xml")
    assert done.status == 0 and ElementTree.parse("report.xml").find(".//skipped") is not None
    assert "no longer occurs" in vsem("check", file(SOUND)).out
    file('[cosine]\nknown_failures = ["integers-1"]', "vsem.toml")
    assert (
        vsem("check", "--quick", file(SOUND)).status
        == vsem("check", "--quick", file(ABSOLUTE)).status
        == 1
    )
    assert vsem("check", "--quick", file(SOUND.replace("w)\n", "w) - (v == [12])\n"))).status == 0


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[cosign]", "the ops are cosine"),
        ("[tfidf]\nnrom = 'l2'", "norm"),
        ("[tfidf]\nnorm = 'l3'", "none, l2, l1"),
        ("[svd]\nprecision = true", "float32"),
        ("[svd]\nprecision = nan", "float32"),
        ("[cosine]\nepsilon = 0.1", "up to 0.01"),
        ("[cosine]\nknown_failures = ['x']", "integer-overflow"),
        ("cosine = 1", "table"),
        ("[cosine", "line"),
    ],
)
def test_a_mistyped_config_lists_what_is_right(tmp_path, text, said):
    (tmp_path / "c.toml").write_text(text + "\n")
    with pytest.raises(ValueError, match=said):
        config.read(str(tmp_path / "c.toml"))


@pytest.mark.parametrize(
    "args",
    [
        "",
        "absent.py",
        "mine.txt",
        "broken.py",
        "mine.py --op=cosign",
        "mine.py --op=svd",
        "mine.py --config=absent",
        "mine.py --timeout=0",
        "mine.py --case=x",
        "mine.py --op=cosine --case={}",
        "mine.py --output=no/where",
        "mine.py -- true",
        "mine.py --output=mine.py",
        'mine.py --op=cosine --case={"v":[1e-200],"w":[1]}',
    ],
)
def test_a_wrong_call_has_status_2(vsem, args):
    file(SOUND), file("1 / 0", "broken.py")
    done = vsem("check", *args.split())
    assert done.status == 2 and done.err


def test_fuzz_finds_what_the_cases_miss(vsem):
    file(SOUND.replace("w)\n", "w) + (len(v) == 5 and v == w)\n"))
    assert vsem("check", "mine.py").status == 0
    done = vsem("fuzz", "mine.py", "--seconds=120", "--format=json")
    args = done.json["ops"]["cosine"]["findings"][0]["args"]
    assert done.status == 1 and args["v"] == args["w"]
    assert vsem("fuzz", file(SOUND), "--seconds=0.5").status == 0


def test_the_verdicts_do_not_depend_on_hashing_or_the_locale(vsem, monkeypatch):
    file(
        NATS
        + ABSOLUTE
        + "NAME = '\\N{MINUS SIGN}'\n"
        + "def cooccurrence(sentences, window): return vsem_ref.cooccurrence(sentences, window + 1)"
    )
    reports = []
    for hash_seed, locale in ("1", "C"), ("2", "tr_TR.UTF-8"):
        for name, value in {
            "PYTHONHASHSEED": hash_seed,
            "LC_ALL": locale,
            "PYTHONUTF8": "0",
        }.items():
            monkeypatch.setenv(name, value)
        found = vsem("check", "--quick", "mine.py", "--format=json").json["ops"].values()
        reports.append(
            [
                (r["verdict"], r["failed"], r["conventions"], [f["cause"] for f in r["findings"]])
                for r in found
            ]
        )
        assert "−" in vsem("check", "--quick", "mine.py", "--op=cosine").out
    assert reports[0] == reports[1]


def test_known_crashes_do_not_excuse_a_stopped_op(vsem):
    file('[cosine]\nknown_failures = ["zero-1", "zero-2", "zero-3"]', "vsem.toml")
    done = vsem("check", file(SOUND.replace("return", "any(v) and any(w) or exit(); return")))
    assert done.status == 1 and "stopped" in done.out


def test_a_hang_on_the_longest_document_is_a_finding(vsem):
    source = "def tfidf(documents):\n while len(documents[0]) > 2**15: pass\n"
    done = vsem("check", "--timeout=2", file(f"{HEAD}{source} return vsem_ref.tfidf(documents)"))
    assert done.status == 1 and "No reply" in done.out
