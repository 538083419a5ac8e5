"""Sync through a folder that another service carries. Only `setup` is loaded while it is off."""
