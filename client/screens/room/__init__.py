"""The room's own screen: where players gather, and where the host runs things."""
