"""For spec/speed.md: `python -m tests.tools.benchmarks [functions] [checks] [commands]`."""

import os
import sys
from importlib import import_module

if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Its idle threads would count as CPU time.
    for part in sys.argv[1:] or ["functions", "checks", "commands"]:
        import_module(f"tests.tools.benchmarks.{part}").main()
        print()
