"""PMI and the three kinds of PPMI. They are one formula, with a model and cases in common."""
