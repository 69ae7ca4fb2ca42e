import sys
from importlib import import_module

for part in sys.argv[1:] or ["functions", "protocol", "commands"]:
    import_module(f"tests.tools.benchmarks.{part}").main()
    print()
