"""The worker processes, which do the work that would hold up the event loop."""
