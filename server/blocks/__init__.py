"""Implements sliding blocks: the puzzles, their solver, and the race."""
