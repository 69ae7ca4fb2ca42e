"""Reading vsem.toml: a table for each op, with its conventions and what is excused."""

import os
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from vsem_ref import catalogue
from vsem_ref.oracle.binding.line import Binding
from vsem_ref.oracle.definition import BaseOp, Kind, listing
from vsem_ref.oracle.judging.settings import NO_SETTINGS, Settings
from vsem_ref.workflows import own_cases

DEFAULT = "vsem.toml"
# Any other key of an op's table is a convention.
SETTINGS = "known_failures", "tolerate", "all_supported", "call", "cases"


class Config(NamedTuple):
    ops: Mapping[str, Settings]
    tolerate: Sequence[str] = ()  # for every op
    calls: Mapping[str, Binding] = {}
    case_files: Sequence[str] = ()

    def of(self, op: str) -> Settings:
        own = self.ops.get(op, NO_SETTINGS)
        return own._replace(tolerate=[*own.tolerate, *self.tolerate])

    def assuming(self, op: BaseOp, written: object, where: str) -> "Config":
        """With some conventions of one op, and perhaps its call, in place of the file's."""
        calls = dict(self.calls)
        if isinstance(written, Mapping):
            calls |= calls_in({op.name: written}, where)
            written = {key: value for key, value in written.items() if key != "call"}
        old = self.ops.get(op.name, NO_SETTINGS)
        new = old._replace(conventions=old.conventions | op.read_conventions(written, where))
        return self._replace(ops={**self.ops, op.name: new}, calls=calls)


def read(path: str) -> Config:
    try:
        tables = tomllib.loads(Path(path).read_bytes().decode("utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError, RecursionError) as error:
        raise ValueError(f"{path} is not TOML in UTF-8: {error}") from None
    tolerate = tolerated(_words(tables.pop("tolerate", []), f"{path}: tolerate"), path)
    files = [tables.pop("cases", None)]
    ops = {name: _settings(path, name, table) for name, table in tables.items()}
    files += [table.get("cases") for table in tables.values()]
    case_files = [_beside(path, name) for name in files if name is not None]
    return Config(ops, tolerate, calls_in(tables, path), case_files)


def calls_in(tables: Mapping[str, Mapping[str, object]], where: str) -> dict[str, Binding]:
    return {
        op: binding(t["call"], f"{where}: {op}.call") for op, t in tables.items() if "call" in t
    }


def binding(line: object, where: str) -> Binding:
    try:
        return Binding.of(str(line))
    except ValueError as error:
        raise ValueError(f"{where} must be a line like 'f(v, w) -> result': {error}") from None


def tolerated(entries: Sequence[str], where: str, op: BaseOp | None = None) -> Sequence[str]:
    """The same, if each is a kind, or a cause of this op or of any."""
    for entry in entries:
        ops = [op] if op else map(catalogue.find, catalogue.NAMES)
        if entry not in list(Kind) and not any(entry in _causes(one) for one in ops):
            raise ValueError(
                f"{where}: cannot tolerate {entry!r}, which is neither a kind ({', '.join(Kind)})"
                " nor a cause that a report names"
            )
    return entries


def _settings(path: str, name: str, table: object) -> Settings:
    op = catalogue.find(name, path)
    if not isinstance(table, dict):
        raise ValueError(f"{path}: {name} must be a table, under a line [{name}]")
    for key in table:
        if key not in op.keys and key not in SETTINGS:
            raise ValueError(
                f"{path}: {name} has no convention {key!r}; it has {', '.join(op.keys)},"
                f" and the settings {', '.join(SETTINGS)}"
            )
    known = _words(table.pop("known_failures", []), f"{path}: {name}.known_failures")
    for entry in known:
        is_own = entry.startswith(own_cases.PREFIX)  # A check looks for it, once it has them all.
        if entry not in _causes(op) and not is_own and not listing.find(op, entry):
            raise ValueError(
                f"{path}: the known failure {entry!r} is neither a case of `vsem cases --op {name}`"
                f" nor one of its causes: {', '.join(op.causes)}"
            )
    tolerate = tolerated(_words(table.pop("tolerate", []), f"{path}: {name}.tolerate"), path, op)
    all_supported = table.pop("all_supported", False)
    if not isinstance(all_supported, bool):
        raise ValueError(f"{path}: {name}.all_supported must be true or false")
    conventions = {key: value for key, value in table.items() if key not in SETTINGS}
    return Settings(op.read_conventions(conventions, path), known, tolerate, all_supported)


def _beside(path: str, name: object) -> str:
    if not name or not isinstance(name, str):
        raise ValueError(f"{path}: cases must be the name of a file, in quotes")
    return os.path.join(os.path.dirname(path), name)


def _causes(op: BaseOp) -> list[str]:
    return [*op.causes, *op.former_causes]


def _words(value: object, where: str) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(entry, str) for entry in value):
        raise ValueError(f"{where} must be a list of names in quotes")
    return value
