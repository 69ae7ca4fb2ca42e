"""Auditing a matrix of weights against its counts.

layouts   the ways in which the two files may be aligned
sheet     the cells of both, side by side, under one layout
tfidf     and ppmi: the catalogue's op, for the rows of a sheet
search    the layout and the theory that fit, found on a sample and then held to every cell
sweep     what a theory expects in every cell, and which cells are wrong
verdict   the result, with the worst cell of each finding
"""
