"""What a check finds."""

from dataclasses import dataclass, field
from typing import Any

from vsem_ref.oracle.op import Args, Conventions


@dataclass
class Finding:
    """The failed cases of one cause, and the smallest input that shows it."""

    cause: str | None
    message: str
    cases: list[str]  # their ids, the smallest first
    args: Args
    expected: Any
    actual: Any
    detail: str = ""  # where the two part
    fix: str = ""
    known: bool = False


@dataclass
class Result:
    op: str
    verdict: str = "untested"
    compared: int = 0
    unsupported: int = 0
    conventions: Conventions = field(default_factory=dict)  # those that fit best
    differences: dict[str, str] = field(default_factory=dict)  # from the declared, with meanings
    library: str | None = None  # whose defaults the conventions are
    example: Finding | None = None  # a case that shows the differences
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # fail the run, whatever the verdict

    @property
    def failed(self) -> int:
        return sum(len(finding.cases) for finding in self.findings)

    @property
    def passes(self) -> bool:
        settled = not (self.verdict == "untested" or self.differences or self.problems)
        return settled and all(finding.known for finding in self.findings)


@dataclass
class Report:
    implementation: str
    results: list[Result]
    command: list[str] = field(default_factory=list)  # the check's own arguments, for re-runs
    stderr: str = ""
    noise: str = ""
    in_process: bool = False

    @property
    def status(self) -> int:
        if not any(result.compared for result in self.results):
            return 2
        return 0 if all(result.passes for result in self.results) else 1
