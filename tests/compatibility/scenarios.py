"""Lists the scenarios. Each takes a release's folder, and returns a transcript.

A scenario expects to run in an empty folder that is also the home folder.
"""

from compatibility import commands, conversations, database, python_api

# These make the files in a release's folder that the scenarios read.
FIXTURE_MAKERS = [database.make_database, conversations.make_round_codes, commands.make_saved_game]

SCENARIOS = {
    "flags": commands.flags,
    "tools": commands.tools,
    "json-mode": commands.json_mode,
    "python-api": python_api.python_api,
    "wire-lobby": conversations.lobby,
    "wire-boggle": conversations.boggle,
    "wire-scrabble": conversations.scrabble,
    "wire-blocks": conversations.blocks,
    "round-codes": conversations.round_codes,
    "saved-game": commands.saved_game,
    "key-files": database.key_files,
    "live-rounds": database.live_rounds,
    "stats-command": database.stats_command,
    "stored-keys": database.stored_keys,
}
