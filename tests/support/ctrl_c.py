"""A program for Windows that presses Ctrl-C in the console of the process with the given id.

Every process in that console gets the key, so the target must have a console of its own.
"""

import ctypes
import signal
import sys

if __name__ == "__main__":
    kernel32 = ctypes.windll.kernel32
    if kernel32.AttachConsole(int(sys.argv[1])):  # This fails if the process has just ended.
        kernel32.SetConsoleCtrlHandler(None, True)  # The key is not meant for this program.
        kernel32.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)
