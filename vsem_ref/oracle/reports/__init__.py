"""A report as text, JSON, JUnit XML or Markdown. What an implementation said stays plain text."""

from collections.abc import Callable

from vsem_ref.oracle.judging.results import Report
from vsem_ref.oracle.reports.as_json import as_json
from vsem_ref.oracle.reports.as_junit import as_junit
from vsem_ref.oracle.reports.as_markdown import as_markdown
from vsem_ref.oracle.reports.as_text import as_text

FORMATS: dict[str, Callable[[Report], str]] = {
    "text": as_text,
    "json": as_json,
    "junit": as_junit,
    "markdown": as_markdown,
}
