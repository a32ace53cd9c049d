"""`boggle blocks` and its subcommands."""
