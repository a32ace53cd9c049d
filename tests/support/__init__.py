"""What the tests share: real processes, a bare socket client, a terminal, and an oracle."""

# How long to wait for something that should happen at once. Only a failing test waits this long.
PATIENCE = 30

BOARD1 = "FROO/YIES/LDNT/AERE"
ON_BOARD1 = ["deal", "friend", "friendly", "frost", "lend", "rid", "ride", "rides", "trend"]
WORDS = [*ON_BOARD1, "cafe", "dead", "fit", "quit", "to", "zebra"]

# No path takes all of its 30 tiles, since three corners are dead ends, but only trying tells that.
HOPELESS = ["a.aa.a", ".aaaa.", "aaaaaa", "aaaaaa", ".aaaaa", "a.aaaa"]
