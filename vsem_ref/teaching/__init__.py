"""For learners: formulas worked by hand, and pictures."""
