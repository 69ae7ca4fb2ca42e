"""Judging finished matrices at full size. It needs the `audit` extra.

`weights` checks every cell of a tf-idf or PPMI matrix, and `factors` the triplets of an SVD. Each
derives an op from the catalogue's, with its steps, conventions and faults, and a model that knows
the matrix. NumPy holds and compares the numbers, but every expected weight is the catalogue's.
"""
