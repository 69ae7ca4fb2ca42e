"""Asking an implementation: a command over the protocol, or functions in this process."""
