"""The puzzles and messages of sliding blocks, which the server and the client share."""
