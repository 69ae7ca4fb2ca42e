"""For learners: formulas worked by hand, pictures, and a sample to try the commands on."""
