"""What both sides know of sliding blocks: the tray, and the messages."""
