"""What assistants and people do to facts: adding, changing and undoing."""
