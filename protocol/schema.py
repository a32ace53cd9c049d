"""Checks a received message against the TypedDict that describes it."""

import math
from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import (
    Any,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from .errors import Code, ProtocolError
from .framing import Message

Schema = TypeVar("Schema", bound=Message)
Check = Callable[[Any], bool]

_PLAIN_TYPES = (bool, bytes, int, str, NoneType)
_UNIONS = (UnionType, Union)
_ABSENT = object()  # This stands in for the value of a field that is missing.


def parse(schema: type[Schema], message: Message) -> Schema:
    """Return `message` as a `schema`, or raise ProtocolError. Unknown fields are allowed."""
    if field := _bad_field(schema, message):
        problem = "has the wrong type" if field in message else "is missing"
        raise ProtocolError(Code.BAD_MESSAGE, f"in '{message['type']}', '{field}' {problem}")
    # Using cast() here would add a function call to every guess.
    return message  # type: ignore[return-value]


def _bad_field(schema: type, message: Message) -> str | None:
    """Return the name of the first field that is missing or has the wrong type, if any."""
    for name, valid_types, check in _fields(schema):
        value = message.get(name, _ABSENT)
        if type(value) not in valid_types and not check(value):
            return name
    return None


@cache
def _fields(schema: Any) -> list[tuple[str, frozenset[type], Check]]:
    """Return each field's name, the types that are always valid for it, and its full check.

    Most values have one of those types, which saves calling the check.
    """
    fields = []
    for name, hint in get_type_hints(schema).items():
        if name == "type":  # The schema was chosen by this field, so it needs no check.
            continue
        choices = get_args(hint) if get_origin(hint) in _UNIONS else (hint,)
        valid_types = {choice for choice in choices if choice in _PLAIN_TYPES}
        if name not in schema.__required_keys__:
            valid_types.add(type(_ABSENT))
        fields.append((name, frozenset(valid_types), _check_for(hint)))
    return fields


def _check_for(hint: Any) -> Check:
    """Return a function that tells whether a value matches the type hint."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in _UNIONS:
        choices = [_check_for(argument) for argument in arguments]
        return lambda value: any(check(value) for check in choices)
    if origin is list:
        check_item = _check_for(arguments[0])
        return lambda value: type(value) is list and all(map(check_item, value))
    if origin is dict:
        check_key, check_value = map(_check_for, arguments)
        return lambda value: (
            type(value) is dict and all(check_key(k) and check_value(v) for k, v in value.items())
        )
    if is_typeddict(hint):
        return lambda value: type(value) is dict and _bad_field(hint, value) is None
    if hint is float:
        return lambda value: type(value) in (int, float) and math.isfinite(value)
    if hint in _PLAIN_TYPES:
        # isinstance() would accept True as an int, but they are different types on the wire.
        return lambda value: type(value) is hint
    raise TypeError(f"{hint} cannot be a message field")
