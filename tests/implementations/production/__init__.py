"""Bugs that only real sizes show, and sound batched code, written without sight of the cases."""
