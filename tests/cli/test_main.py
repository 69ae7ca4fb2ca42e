"""What every command has from the entry point: help, signals, streams and memory."""

import gzip
import os
import pty
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.corpora import write_corpus
from vsem_ref import __version__, read_vectors
from vsem_ref.cli.main import COMMANDS, main
from vsem_ref.files import earlier

VSEM = [sys.executable, "-m", "vsem_ref"]
linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full or ulimit -v")


def shell(line):
    script = f'vsem() {{ {shlex.join(VSEM)} "$@"; }}; {line}'
    return subprocess.run(["sh", "-c", script], capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("command", [name for group in COMMANDS.values() for name in group])
def test_help_has_an_example(capsys, command):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"vsem {command}" in capsys.readouterr().out.split("\nexample")[1]


def test_help_says_how_to_make_what_its_example_reads(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["neighbours", "--help"])
    assert "  vsem sample sample\n  vsem embed sample/texts sample/" in capsys.readouterr().out


def test_the_version_and_an_unknown_command(capsys):
    assert main(["--version"]) == 0 and capsys.readouterr().out == f"vsem {__version__}\n"
    assert main(["nonsense"]) == 2 and "no command" in capsys.readouterr().err


@pytest.mark.parametrize("targets", [["a.py"], ["a.py", "b.py"]])
@pytest.mark.parametrize("form", ["text", "json", "junit", "markdown", "csv"])
def test_each_kind_of_report_is_known_as_an_earlier_output(vsem, targets, form):
    for target in targets:
        Path(target).write_text("def cosine(v, w):\n    return 0\n")
    case = '--case={"v": [1], "w": [1]}'
    done = vsem("check", *targets, "--op=cosine", case, f"--format={form}", "--output=-")
    assert earlier.is_report(done.out.encode()), done


def default_signals():
    for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        signal.signal(number, signal.SIG_DFL)


def test_long_work_warns_and_shows_progress(vsem):
    screen, terminal = pty.openpty()
    command = [*VSEM, "embed", write_corpus(), "out", "--epochs=99999"]
    with subprocess.Popen(command, stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        while b"left" not in shown:
            shown += os.read(screen, 1000)
        process.terminate()
    os.close(screen)
    assert b"hours in plain Python" in shown


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_in_the_middle_of_writing_leaves_no_file(vsem, ending):
    Path("v").write_text("".join(f"w{i} {i} 1 2\n" for i in range(30_000)))
    command = [*VSEM, "debias", "v", "out", "--pairs=w0:w1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=default_signals) as process:
        while os.listdir() == ["v"] and process.poll() is None:
            pass
        process.send_signal(ending)
        assert (process.wait(), process.stderr.read(), os.listdir()) == (128 + ending, b"", ["v"])


@pytest.mark.parametrize(
    ("redirection", "status", "said"),
    [
        (">&-", 2, "vsem terms: standard output is closed\n"),
        ("2>&-", 0, ""),
        ("<&-", 0, ""),
        ("| true", 0, ""),
        pytest.param(">/dev/full", 2, "vsem terms: No space left on device\n", marks=linux),
    ],
)
def test_closed_and_full_streams(vsem, redirection, status, said):
    done = shell(f"vsem terms {write_corpus()} {redirection}")
    assert (done.returncode, done.stderr) == (status, said)


def test_standard_input_and_output_are_known_as_files(vsem):
    before = Path(write_corpus("c")).read_bytes()
    for line in "vsem embed - c < c", "vsem embed c - >> c":
        assert "is an input" in shell(line).stderr and Path("c").read_bytes() == before
    assert "words" in shell("vsem embed c /dev/stdout --method lsa --dimension 2 > v").stderr
    assert len(read_vectors("v")) == 12


@linux
@pytest.mark.parametrize(("megabytes", "said"), [(1000, "limit of 500 MB"), (200, "memory")])
def test_a_vast_corpus_gets_one_line(vsem, megabytes, said):
    Path("vast.gz").write_bytes(gzip.compress(b"a " * 5_000_000) * 300)
    done = shell(f"ulimit -v {megabytes * 1000}; vsem terms vast.gz")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and said in done.stderr
