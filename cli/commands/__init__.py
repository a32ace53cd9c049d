"""The subcommands of `boggle`."""
