"""An output never takes the place of a file that matters."""

import os
import struct
from pathlib import Path

import pytest

from vsem_ref import write_vectors
from vsem_ref.files import earlier
from vsem_ref.files.output import check_output, replacing

REPORTS = [
    "mine.py\n\n  cosine  conforms  632 compared\n",
    "mine.py\r\n\r\n  sgns_step  faulty    3 compared, 1 failed\r\n",
    "target   verdict\nmine.py  conforms\n",
    "target,verdict,cause\r\nmine.py,conforms,\r\n",
    "| target | verdict |\n",
    '{"format": 1, "implementation": "mine.py", "ops": {}}\n',
    '[{"format": 1, "implementation": "mine.py", "ops": {}}]\n',
    '<?xml version="1.0"?>\n<testsuites>\n <testsuite name="a">\n <testcase classname="vsem" />',
    "### vsem check: mine.py\n",
]


@pytest.mark.parametrize("content", ["", *REPORTS])
def test_a_report_replaces_an_earlier_one(saved, content):
    check_output(saved(content, "report"), "mine.py")
    with pytest.raises(ValueError, match="report is an input"):
        check_output("report", "./report")


@pytest.mark.parametrize(
    "content",
    [
        "def cosine(v, w):\n\n  return 1\n",
        "A title\n\n  The target verdict conforms.\n",
        '{"format": 1, "name": "mine"}',
        '<?xml version="1.0"?><testsuites><testsuite name="pytest"><testcase classname="mine" />',
        "word\tcontext\tweight\na\tb\t1\n",
        b"\x1f\x8b damaged",
    ],
)
def test_a_report_replaces_nothing_else(saved, content):
    with pytest.raises(ValueError, match="not an earlier output"):
        check_output(saved(content))


@pytest.mark.parametrize("name", ["v.txt", "v.bin", "v.txt.gz", "v.bin.gz"])
@pytest.mark.parametrize("vector", [[1 / 3, -2e-7], [0, 1]])
def test_vectors_replace_our_own(saved, name, vector):
    write_vectors(name, {"cat": vector})
    check_output(name, replaces=earlier.is_vectors)
    with pytest.raises(ValueError, match="not an earlier output"):
        check_output(name)


@pytest.mark.parametrize(
    "content",
    [
        "cat 0.418 0.24968\n",
        "1 2\ncat -0.62327445 0.04132598\n",
        "1 2\ncat 0.1234 0.5678 \n",
        b"2 1\ncat " + struct.pack("<f", 0.3) + b"dog " + struct.pack("<f", 0.4),
        b"1 1\n</s> " + struct.pack("<f", 0.3) + b"\n",
        "12 3\nthe score is nil\n",
        "1 2\nsum 1 2\n",
    ],
)
def test_vectors_do_not_replace_published_ones(saved, content):
    with pytest.raises(ValueError, match="not an earlier output"):
        check_output(saved(content), replaces=earlier.is_vectors)


@pytest.mark.parametrize("source", ["d/a", "d/../d/a", "d", ".", "d/a#key", "soft", "hard"])
def test_an_input_is_known_however_it_is_named(saved, source):
    saved("some text", "d/a")
    os.symlink("d/a", "soft"), os.link("d/a", "hard")
    with pytest.raises(ValueError, match="d/a is an input"):
        check_output("d/a", source)


def test_an_input_need_not_exist_yet(saved):
    with pytest.raises(ValueError, match="is an input"):
        check_output("n.toml", "./n.toml")


@pytest.mark.parametrize("output", [".", "absent/out", "out/", ""])
def test_a_place_where_nothing_can_be_written(saved, output):
    with pytest.raises(ValueError, match="no file can be written"):
        check_output(output)


def test_a_dash_is_standard_output(saved, capsys):
    check_output("-", "mine.py")
    with replacing("-") as file:
        file.write(b"data")
    assert capsys.readouterr().out == "data" and not os.listdir()


def test_an_interrupted_write_leaves_what_was_there(saved):
    name = saved("before", "x" * 255)
    with pytest.raises(SystemExit), replacing(name) as file:
        file.write(b"after")
        raise SystemExit
    assert os.listdir() == [name] and Path(name).read_text() == "before"
