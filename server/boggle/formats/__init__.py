"""Boards and rounds as text. docs/file-formats.md describes the formats."""
