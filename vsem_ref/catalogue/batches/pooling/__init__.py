"""mean_pool."""
