"""Pure functions that read English and Chinese text."""
