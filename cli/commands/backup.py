"""The `boggle backup` command, which copies the database while servers use it."""

from pathlib import Path

from ...protocol.text import printable
from ...server.store.backup import back_up
from ..common import runner
from ..common.folders import add_data_flag, default_data_folder


def main(arguments: list[str]) -> None:
    parser = runner.Parser(
        "boggle backup", "Copy the history, names and saved games. Servers may be running."
    )
    parser.add_argument("file", type=Path, metavar="FILE", help="a new file for the copy")
    add_data_flag(parser)
    flags = parser.parse_args(arguments)
    folder = flags.data or default_data_folder()
    back_up(folder, flags.file)
    print(printable(f"Backed up {folder} to {flags.file} ({flags.file.stat().st_size:,} bytes)."))
