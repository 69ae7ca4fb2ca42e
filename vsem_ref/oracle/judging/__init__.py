"""Collecting answers, comparing them with a theory, and what the result then means."""
