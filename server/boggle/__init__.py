"""Boggle: its rules, its solver and its rounds."""
