"""Whole jobs, made by joining formulas or the oracle's parts. None of them parses or prints."""
