"""Writes the commands that join a server, which both it and its clients show."""

_USUAL_SSH_PORT = 22


def with_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def ssh_command(host: str, port: int, words: str = "") -> list[str]:
    """Return a visitor's command, in the parts between which a line may break.

    `words` go after the host, and may choose a room.
    """
    # With words after the host, ssh asks for a terminal only if it is told to.
    start = "ssh -t" if words else "ssh"
    if port != _USUAL_SSH_PORT:
        start += f" -p {port}"
    parts = [start, f"YOURNAME@{host}"]
    return [*parts, words] if words else parts
