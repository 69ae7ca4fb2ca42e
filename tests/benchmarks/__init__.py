"""`python -m tests.benchmarks [functions] [protocol] [commands]`: speed and memory, as tables."""
