"""The `boggle worksheet` command, which makes boards to print, with an answer key."""
