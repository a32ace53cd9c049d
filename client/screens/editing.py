"""The keys that edit the input line, in place of prompt_toolkit's own.

Its defaults ring the bell when there is nothing to delete, and several of them, such as Ctrl-] and
Ctrl-Q, take the next key as an argument. The display leaves them out.
"""

from collections.abc import Callable

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.key_binding.bindings.named_commands import get_by_name
from prompt_toolkit.keys import Keys
from wcwidth import iter_graphemes, iter_graphemes_reverse

# These commands of prompt_toolkit's are silent, and finish with the one key.
_KEYS_BY_COMMAND = {
    "beginning-of-line": ("home", "c-a", "c-home"),
    "end-of-line": ("end", "c-e", "c-end"),
    "backward-word": ("c-left",),
    "forward-word": ("c-right",),
    "previous-history": ("up", "c-up", "pageup"),
    "next-history": ("down", "c-down", "pagedown"),
    "unix-line-discard": ("c-u",),
    "kill-line": ("c-k",),
    "kill-word": ("c-delete",),
}


def editing_bindings() -> KeyBindings:
    """Return new bindings for the keys that edit the line."""
    bindings = KeyBindings()

    def bind(key: str, edit: Callable[[Buffer], object]) -> None:
        def handle(event: KeyPressEvent) -> None:
            edit(event.current_buffer)

        bindings.add(key)(handle)

    for command, keys in _KEYS_BY_COMMAND.items():
        for name in keys:
            bindings.add(name)(get_by_name(command).handler)
    for name in ("left", "c-b"):
        bind(name, lambda line: line.cursor_left(_length_before_cursor(line)))
    for name in ("right", "c-f"):
        bind(name, lambda line: line.cursor_right(_length_at_cursor(line)))
    bind("backspace", lambda line: line.delete_before_cursor(_length_before_cursor(line)))
    bind("delete", lambda line: line.delete(_length_at_cursor(line)))
    bind("c-w", _delete_word_before_cursor)

    @bindings.add("c-_", save_before=lambda event: False)
    def undo(event: KeyPressEvent) -> None:
        event.current_buffer.undo()

    @bindings.add("c-j")
    def press_enter(event: KeyPressEvent) -> None:
        # Some terminals send a line feed for Enter.
        event.key_processor.feed(KeyPress(Keys.Enter, "\r"), first=True)

    return bindings


def _length_before_cursor(line: Buffer) -> int:
    """Return the length of the letter or emoji before the cursor, with its marks and modifiers."""
    return len(next(iter_graphemes_reverse(line.document.text_before_cursor), ""))


def _length_at_cursor(line: Buffer) -> int:
    return len(next(iter_graphemes(line.document.text_after_cursor), ""))


def _delete_word_before_cursor(line: Buffer) -> None:
    before = line.document.text_before_cursor
    word_start = before.rstrip().rfind(" ") + 1
    line.delete_before_cursor(len(before) - word_start)
