"""What is run by hand and not by pytest: benchmarks, experiments and page generators."""
