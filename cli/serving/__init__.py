"""The parts of a running server that belong to its command: its lobby, log and invitation."""
