"""Checking named code in this process, as `vsem check FILE.py:NAME --quick` does in a host."""

from types import SimpleNamespace

from vsem_ref import catalogue
from vsem_ref.adapters.host.code import Code, caller
from vsem_ref.adapters.host.signatures import description
from vsem_ref.oracle.binding.line import Binding
from vsem_ref.oracle.calling.functions import Functions
from vsem_ref.workflows.binding import Binder
from vsem_ref.workflows.check import Plan
from vsem_ref.workflows.config import Config


def checked(owner, name=None, op=None, call=None, **conventions):
    if name is None:
        owner, name = SimpleNamespace(**{owner.__name__: owner}), owner.__name__
    code = Code(owner, name)
    hello = {"ops": {}, "code": {name: description(code)}}
    config = Config({})
    if conventions:
        config = config.assuming(catalogue.find(op), conventions, "test")
    plan = Plan(config, [op] if op else [], quick=True, call=call and Binding.of(call))
    [result] = Binder(Functions({"call": caller({name: code})}), hello, name, plan).check()
    return result


def causes(result):
    return [finding.cause for finding in result.findings]
