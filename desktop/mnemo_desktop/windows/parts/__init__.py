"""What the windows that show and edit facts have in common."""
