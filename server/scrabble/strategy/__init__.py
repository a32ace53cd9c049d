"""Finds and ranks moves, for the bots, the hints and the review."""
