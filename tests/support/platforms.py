"""What the tests do differently on each system."""

import signal
import stat
import sys
from pathlib import Path

IS_WINDOWS = sys.platform == "win32"

# Ends a process at once. On Windows, Python sends SIGTERM as TerminateProcess.
KILL = signal.SIGTERM if IS_WINDOWS else signal.SIGKILL

# Where the commands keep things, within the home folder.
if IS_WINDOWS:
    DATA_FOLDER = _CONFIG_FOLDER = Path("AppData/Local/netboggle")
elif sys.platform == "darwin":
    DATA_FOLDER = _CONFIG_FOLDER = Path("Library/Application Support/netboggle")
else:
    DATA_FOLDER, _CONFIG_FOLDER = Path(".local/share/netboggle"), Path(".config/netboggle")
KEY_FOLDER = _CONFIG_FOLDER / "keys"


def assert_mode(path, mode):
    """Check a file's mode. On Windows, where there are none, check only that it exists."""
    actual = stat.S_IMODE(Path(path).stat().st_mode)
    assert IS_WINDOWS or actual == mode, oct(actual)
