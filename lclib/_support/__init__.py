"""Plumbing that no chapter teaches: input checks, scikit-learn's protocol, the progress bar."""
