"""The sliding-block race, as the client follows it and tells of it."""
