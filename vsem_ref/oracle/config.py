"""vsem.toml: a table for each op, with its conventions and its known failures."""

import json
import os
import re
import tomllib
from collections.abc import Mapping
from typing import Any, NamedTuple

from vsem_ref.files.output import replacing
from vsem_ref.oracle import ops
from vsem_ref.oracle.op import Conventions


class Settings(NamedTuple):
    conventions: Conventions
    known_failures: list[str]  # causes, and ids of cases
    all_supported: bool  # No case was unsupported when the op was pinned.


NO_SETTINGS = Settings({}, [], False)


def read(path: str) -> dict[str, Settings]:
    try:
        tables = tomllib.loads(_text(path).removeprefix("\ufeff"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError, RecursionError) as error:
        raise ValueError(f"{path} is not TOML in UTF-8: {error}") from None
    return {name: _settings(path, name, table) for name, table in tables.items()}


def _settings(path: str, name: str, table: Any) -> Settings:
    op = ops.find(name, path)
    if not isinstance(table, dict):
        raise ValueError(f"{path}: {name} must be a table, under a line [{name}]")
    known, supported = table.pop("known_failures", []), table.pop("all_supported", False)
    if not isinstance(known, list) or not isinstance(supported, bool):
        raise ValueError(
            f"{path}: in [{name}], known_failures is a list, and all_supported true or false"
        )
    causes = [fault.name for fault in op.faults]
    ids = [case.id for case in op.cases(0)] if known else []
    for entry in known:
        if entry not in causes + ids:
            raise ValueError(
                f"{path}: the known failure {entry!r} is neither a case of `vsem cases --op {name}`"
                f" nor one of its causes: {', '.join(causes)}"
            )
    try:
        return Settings(op.checked(table, path), known, supported)
    except ValueError as error:
        others = ", and the settings known_failures and all_supported" * ("; it has" in str(error))
        raise ValueError(f"{error}{others}") from None


def pin(path: str, changes: Mapping[str, Mapping[str, Any]]) -> None:
    """Set some keys, and leave the rest of the file as its owner wrote it."""
    original = _text(path) if os.path.exists(path) else ""
    text = original.removeprefix("\ufeff").replace("\r\n", "\n")
    wanted = tomllib.loads(text)
    for name, values in changes.items():
        for key, value in values.items():
            if wanted.setdefault(name, {}).get(key) != value:
                wanted[name][key] = value
                text = _set(text, name, key, json.dumps(value))
    try:
        intact = tomllib.loads(text) == wanted
    except tomllib.TOMLDecodeError:
        intact = False
    if not intact:
        raise ValueError(
            f"{path} is unchanged: to pin, each op must be a table under a line like [cosine]"
        )
    if "\r\n" in original:
        text = text.replace("\n", "\r\n")
    with replacing(path) as file:
        file.write(("\ufeff" * original.startswith("\ufeff") + text).encode())


def _set(text: str, table: str, key: str, value: str) -> str:
    text += "\n" * (text[-1:] not in "\n")
    header = re.search(rf"""^[ \t]*\[[ \t]*["']?{table}["']?[ \t]*\].*\n""", text, re.M)
    if not header:
        return text + "\n" * bool(text.strip()) + f"[{table}]\n{key} = {value}\n"
    head, rest = text[: header.end()], text[header.end() :]
    body, *later = re.split(r"(?m)^(?=[ \t]*\[)", rest, maxsplit=1)
    line = rf"""(?m)^([ \t]*["']?{key}["']?[ \t]*=[ \t]*)[^#\n]*?([ \t]*(?:#.*)?)$"""
    body, found = re.subn(line, lambda match: match[1] + value + match[2], body)
    if not found:  # It goes after the last setting: comments below that belong to the next table.
        end = max((m.end() for m in re.finditer(r"(?m)^[ \t]*[^#\s].*\n", body)), default=0)
        body = f"{body[:end]}{key} = {value}\n{body[end:]}"
    return head + body + "".join(later)


def _text(path: str) -> str:
    with open(path, encoding="utf-8", newline="") as file:
        return file.read()
