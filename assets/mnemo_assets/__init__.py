"""Icons and translations."""
