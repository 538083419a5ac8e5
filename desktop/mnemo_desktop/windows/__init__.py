"""The main window, its pages and the windows that they open."""
