"""The parts that several screens show, such as the clock and the list of players."""
