"""The `boggle scrabble` command, which plays a game on this machine or runs a subcommand."""

from . import match, records

_SUBCOMMANDS = {
    "replay": records.replay,
    "moves": records.moves,
    "match": match.main,
}


def main(arguments: list[str]) -> None:
    if arguments and arguments[0] in _SUBCOMMANDS:
        _SUBCOMMANDS[arguments[0]](arguments[1:])
    else:
        # This is imported late, because it loads the server, which no subcommand needs.
        from .play import play_or_find_subcommand

        play_or_find_subcommand(arguments, _SUBCOMMANDS)
