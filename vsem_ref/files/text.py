"""Text files: corpora, word lists, and the UTF-8 reader under them."""

import glob
import json
import os
from typing import Any

from vsem_ref.files.streams import read_text as read_text


def read_corpus(path: str) -> dict[str, str]:
    """Documents by name: the files under a folder, hidden ones aside, or the lines of a file."""
    if os.path.isdir(path):
        names = sorted(glob.glob("**", root_dir=path, recursive=True))
        files = {name: os.path.join(path, name) for name in names}
        documents = {name: read_text(file) for name, file in files.items() if os.path.isfile(file)}
    else:
        lines = enumerate(read_text(path).split("\n"), 1)
        documents = {f"line {number}": line for number, line in lines if line.strip()}
    if not documents:
        raise ValueError(f"{path}: there are no documents here")
    return documents


def read_words(source: str) -> list[list[str]]:
    """Entries of one or more words each, from `a,b,c`, `she:he,her:his`, a file or FILE.json#KEY.

    A file holds a JSON list, or an entry on each line.
    """
    path, _, key = source.rpartition("#") if ".json#" in source.lower() else (source, "", "")
    if (
        not os.path.exists(path)
        and "/" not in path
        and not path.lower().endswith((".json", ".txt"))
    ):
        return [entry.strip().split(":") for entry in source.split(",") if entry.strip()]
    text = read_text(path)
    if not text.lstrip().startswith(("[", "{")):
        lines = text.translate(str.maketrans(",;:", "   ")).split("\n")
        return [line.split() for line in lines if line.strip()]
    try:
        found: Any = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path}: this is not JSON: {error}") from None
    if isinstance(found, dict):
        if key not in found:
            raise ValueError(f"{path}: name a list, as in {path}#NAME; it has {', '.join(found)}")
        found = found[key]
    entries = (
        [e if isinstance(e, list) else [e] for e in found] if isinstance(found, list) else [[]]
    )
    if not all(entry and isinstance(entry[0], str) for entry in entries):
        raise ValueError(f"{path}: each entry must be a word, or a list that starts with one")
    return [[word for word in entry if isinstance(word, str)] for entry in entries]
