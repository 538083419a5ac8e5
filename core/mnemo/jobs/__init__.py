"""Work in the background: backups, decay and learning, indexing and repair."""
