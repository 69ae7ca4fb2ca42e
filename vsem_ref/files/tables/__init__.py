"""Delimited text: from lines to cells, to a header and its columns."""
