"""The three commands: their flags, their start-up and their exit codes."""
