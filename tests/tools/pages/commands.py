"""`python -m tests.tools.pages.commands`: run the tour in spec/commands.md, and refresh the page.

Each `$` line of a console block is followed by what it prints. A picture that the tour draws and
the page shows is copied to spec/pictures.
"""

import contextlib
import io
import re
import shlex
import shutil
import tempfile
from pathlib import Path

from tests.data import ROOT
from vsem_ref.cli.main import main

PAGE = ROOT / "spec" / "commands.md"
STEP = re.compile(r"(?ms)^\$ (vsem [^\n]*)\n(.*?)(?=^\$ |^```)")


def steps():
    """Each command of the page, with the output that is shown for it."""
    return STEP.findall(PAGE.read_text(encoding="utf-8"))


def printed(command):
    """What a user sees, notices and all."""
    screen = io.StringIO()
    with contextlib.redirect_stdout(screen), contextlib.redirect_stderr(screen):
        status = main(shlex.split(command)[1:])
    assert status == 0, f"{command}\n{screen.getvalue()}"
    return screen.getvalue()


if __name__ == "__main__":
    page = PAGE.read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        page = STEP.sub(lambda step: f"$ {step[1]}\n{printed(step[1])}", page)
        for picture in Path("sample").glob("*.png"):
            if f"(pictures/{picture.name})" in page:
                shutil.copy(picture, PAGE.parent / "pictures")
    PAGE.write_text(page, encoding="utf-8", newline="\n")
