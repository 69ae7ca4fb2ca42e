"""Each starter conforms when it is built and checked as `vsem init` says."""

import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

TOOLS = {
    "py": "sh",
    "mjs": "node",
    "c": "cc",
    "cpp": "c++",
    "go": "go",
    "java": "java",
    "R": "Rscript",
    "rs": "rustc",
}


@pytest.mark.parametrize(("ending", "tool"), TOOLS.items())
def test_a_starter_conforms(run, ending, tool):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    Path("my it's").write_text("mine")  # The compiler would give the program this name.
    advice = run("init", f"my it's.{ending}").out.partition("Next: ")[2]
    *builds, (_, check, *target) = map(shlex.split, advice.split(" && "))
    for build in builds:
        subprocess.run(build, check=True)
    done = run(check, "--quick", *target)
    assert done.status == 0 and "cosine  conforms" in done.out
    assert Path("my it's").read_text() == "mine"


@pytest.mark.parametrize(
    ("name", "said"), [("a.py", "exists"), ("a.txt", ".java"), ("a_test.go", "builds no program")]
)
def test_a_name_that_will_not_do(run, name, said):
    Path("a.py").write_text("mine")
    done = run("init", name)
    assert done.status == 2 and said in done.err
    assert [path.read_text() for path in Path().iterdir()] == ["mine"]
