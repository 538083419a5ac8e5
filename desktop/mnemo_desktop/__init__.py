"""The tray app and its windows."""
