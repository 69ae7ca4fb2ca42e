"""Writing to vsem.toml: some keys are set, and the rest stays as its owner wrote it."""

import json
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path

from vsem_ref.files.output import replacing

BOM = "\ufeff"


def write(path: str, changes: Mapping[str, Mapping[str, object]]) -> None:
    original = Path(path).read_bytes().decode() if Path(path).exists() else ""
    text = original.removeprefix(BOM).replace("\r\n", "\n")
    wanted = tomllib.loads(text)
    for name, values in changes.items():
        for key, value in values.items():
            if wanted.setdefault(name, {}).get(key) != value:
                wanted[name][key] = value
                text = _set(text, name, key, json.dumps(value, ensure_ascii=False))
    if not _says(text, wanted):
        raise ValueError(
            f"{path} is unchanged: to pin, each op must be a table under a line like [cosine]"
        )
    if "\r\n" in original:
        text = text.replace("\n", "\r\n")
    if original.startswith(BOM):
        text = BOM + text
    with replacing(path) as file:
        file.write(text.encode())


def _says(text: str, wanted: object) -> bool:
    """The standard library cannot write TOML, so every edit is read back."""
    try:
        return tomllib.loads(text) == wanted
    except tomllib.TOMLDecodeError:
        return False


def _set(text: str, table: str, key: str, value: str) -> str:
    if text and not text.endswith("\n"):
        text += "\n"
    header = re.search(rf"""(?m)^[ \t]*\[[ \t]*["']?{table}["']?[ \t]*\].*\n""", text)
    if not header:
        gap = "\n" if text.strip() else ""
        return f"{text}{gap}[{table}]\n{key} = {value}\n"
    head, rest = text[: header.end()], text[header.end() :]
    body, *later_tables = re.split(r"(?m)^(?=[ \t]*\[)", rest, maxsplit=1)
    return head + _set_in(body, key, value) + "".join(later_tables)


def _set_in(body: str, key: str, value: str) -> str:
    name = rf"""^[ \t]*["']?{key}["']?[ \t]*=[ \t]*"""
    old_value = r"""'[^'\n]*'|"(?:[^"\\\n]|\\.)*"|[^#\s]*"""  # a string, or a bare word
    if line := re.search(f"(?m){name}({old_value})", body):
        return body[: line.start(1)] + value + body[line.end(1) :]
    # It goes after the last setting: comments below that belong to the next table.
    end = max((setting.end() for setting in re.finditer(r"(?m)^[ \t]*[^#\s].*\n", body)), default=0)
    return f"{body[:end]}{key} = {value}\n{body[end:]}"
