"""The flags and other arguments that several commands share, and the reading of their values."""
