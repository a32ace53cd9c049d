"""What every command needs in order to run: errors, help, signals, streams and folders."""
