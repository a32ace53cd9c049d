"""Sliding blocks: the solver, and the race."""
