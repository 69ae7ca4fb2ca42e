"""The loss of skip-gram with negative sampling."""
