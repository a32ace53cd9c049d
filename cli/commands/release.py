"""The `boggle release` command, which frees a name whose key was lost."""

from ...protocol.text import printable
from ...server.store import accounts
from ..common import runner
from ..common.folders import add_data_flag, existing_store


def main(arguments: list[str]) -> None:
    parser = runner.Parser("boggle release", "Free a name whose key was lost.")
    parser.add_argument("name", type=printable, metavar="NAME", help="the player's name")
    add_data_flag(parser)
    flags = parser.parse_args(arguments)
    with existing_store(flags.data) as store:
        name = store.run_blocking(accounts.release, flags.name).name
    print(f"The next player to join as {name} gets the name, and its record.")
