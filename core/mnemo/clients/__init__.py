"""Connecting assistants by editing their configuration files."""
