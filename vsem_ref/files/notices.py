"""Telling the user of something that is no error."""

import warnings


def notice(message: str) -> None:
    """A warning to a program, and a line on standard error to the user of a command."""
    warnings.warn(message, stacklevel=2)
