"""Byte-pair encoding: learning the merges, and spelling a word with them."""
