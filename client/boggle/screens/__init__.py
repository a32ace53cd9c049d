"""Boggle's screens."""
