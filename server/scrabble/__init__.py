"""Implements Scrabble: its rules, its move generator and bots, and its game records."""
