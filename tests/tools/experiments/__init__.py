"""Measurements too slow for the test run: `python -m tests.tools.experiments.NAME`."""
