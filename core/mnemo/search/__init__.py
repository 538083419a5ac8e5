"""Finding and ranking facts."""
