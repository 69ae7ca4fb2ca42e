from pathlib import Path

import pytest


@pytest.fixture
def glove(data):
    return data / "vectors" / "glove.6B.50d.top20000.bin"


@pytest.fixture
def plane(run):
    Path("v.txt").write_text("she 1 0 1\nhe -1 0 1\nnurse 3 4 0\nPilot -4 3 0\n$\x1b[2J$ 1 1 1\n")
    return "v.txt"
