"""The `vsem` command: argument parsing and printing."""
