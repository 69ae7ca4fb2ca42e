"""The jobs on your own text and vectors: formulas joined up, one module for each job."""
