"""The files that `lclib grade` writes."""
