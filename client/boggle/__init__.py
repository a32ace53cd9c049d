"""Boggle in the client: its round view, commands, wording and screens."""
