"""Merging another computer's facts into this store, whether they come by sync or in an export."""
