"""Styled text and large letters, from which every screen is built. It knows no game."""
