"""`python -m tests.tools.pages.pictures`: draw spec/pictures/CHAPTER.svg for each chapter.

A picture shows its chapter's own example: the `>>>` lines are run, and the function of `drawings`
that has the chapter's name is given the variables that it asks for.
"""

import doctest
import inspect
import io
import re

import matplotlib

from tests.tools.pages import chapters
from tests.tools.pages.pictures import drawings, pen
from tests.tools.pages.tables import SPEC


def path(name):
    return SPEC / "pictures" / f"{name}.svg"


def variables(name):
    example = doctest.DocTestParser().get_doctest(chapters.text(name), {}, name, None, 0)
    if doctest.DocTestRunner(verbose=False).run(example, clear_globs=False).failed:
        raise ValueError(f"the examples of spec/{name}.md fail")
    return example.globs


def drawn(name):
    draw, known, svg = getattr(drawings, name), variables(name), io.StringIO()
    with matplotlib.rc_context(pen.STYLE):
        figure = draw(*(known[wanted] for wanted in inspect.signature(draw).parameters))
        no_metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        figure.savefig(
            svg, format="svg", transparent=True, bbox_inches="tight", metadata=no_metadata
        )
    # A hundredth of a point is finer than any screen, and the other digits are a third of the file.
    short = re.sub(r"(\d\.\d\d)\d{2,}", r"\1", svg.getvalue())
    return "".join(f"{line.strip()}\n" for line in short.splitlines())
