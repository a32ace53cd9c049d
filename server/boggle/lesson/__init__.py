"""A lesson: a teacher's words, spread over several boards."""
