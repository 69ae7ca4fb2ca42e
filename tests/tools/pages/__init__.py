"""Generators of the parts of spec/ that follow from the code or the examples."""
