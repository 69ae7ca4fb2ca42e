"""A whole trainer, judged by how near it ends to Levy and Goldberg's optimum."""
