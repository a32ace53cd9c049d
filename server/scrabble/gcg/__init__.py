"""Reads, writes and checks game records in the GCG format."""
