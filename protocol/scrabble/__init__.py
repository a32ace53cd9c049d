"""What both sides know of Scrabble: the tiles, the board, the layouts and the messages."""
