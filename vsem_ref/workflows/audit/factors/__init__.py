"""Auditing U, S and Vᵀ against the matrix that was factorised."""
