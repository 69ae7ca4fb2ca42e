"""Speed and memory: `python -m tests.tools.benchmarks [functions] [protocol] [commands]`."""
