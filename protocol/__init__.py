"""What the server and its clients agree on. Nothing here does I/O."""
