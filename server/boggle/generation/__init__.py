"""Makes boards: by rolling dice, and by changing a roll until it meets the constraints."""
