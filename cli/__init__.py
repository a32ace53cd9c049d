"""The three commands: their flags, their start-up and their exit codes."""

from ..server.garbage import collect_seldom

# This is the one place that comes before the imports of all three.
collect_seldom()
