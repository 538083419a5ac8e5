"""One memory on several computers, through a folder that the user already syncs."""
