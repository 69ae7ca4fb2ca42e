from pathlib import Path

import pytest


@pytest.fixture
def saved(tmp_path, monkeypatch, notices):
    """Writes a file in an empty current folder, and returns its name."""
    monkeypatch.chdir(tmp_path)

    def save(content, name="set.txt"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return save


@pytest.fixture
def notices(recwarn):
    """What the reader has told the user so far, as one text."""
    return lambda: "\n".join(str(warning.message) for warning in recwarn)
