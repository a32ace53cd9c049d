"""The sliding-block race in the client: its round view, notation, wording and screens."""
