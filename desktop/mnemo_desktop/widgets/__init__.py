"""The building blocks that every window shares."""
