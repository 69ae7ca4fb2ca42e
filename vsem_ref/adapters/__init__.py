"""Hosts that make a file of functions speak the protocol, and ready library adapters."""
