"""What assistants and people read: retrieval, the briefing, the audit and overviews."""
