"""`boggle scrabble` and its subcommands."""
