"""What keeps a memory true over time: trust, conflicts, audit and jobs."""
