"""The connection to a server, on which scripts, line mode and the screens are all built."""
