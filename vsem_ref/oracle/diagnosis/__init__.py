"""Why answers are wrong: other conventions, known faults, and experiments where neither fits."""
