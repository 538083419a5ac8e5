"""The local embedding model: getting it, loading it and encoding text."""
