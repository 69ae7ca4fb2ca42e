"""One idea of the lectures per module: pure functions on the standard library alone."""
