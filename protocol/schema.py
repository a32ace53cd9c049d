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
_ABSENT = object()


def parse(schema: type[Schema], message: Message) -> Schema:
    """Return `message` as a `schema`, or raise ProtocolError. Unknown fields are let through."""
    if field := _bad_field(schema, message):
        fault = "has the wrong type" if field in message else "is missing"
        raise ProtocolError(Code.BAD_MESSAGE, f"in '{message['type']}', '{field}' {fault}")
    return message  # type: ignore[return-value]  # Not cast(), which is a call on every guess.


def _bad_field(schema: type, message: Message) -> str | None:
    for name, sure_types, check in _fields(schema):
        value = message.get(name, _ABSENT)
        if type(value) not in sure_types and not check(value):
            return name
    return None


@cache
def _fields(schema: Any) -> list[tuple[str, frozenset[type], Check]]:
    """For each field, the types that settle the matter without a call, and the full check."""
    fields = []
    for name, hint in get_type_hints(schema).items():
        if name == "type":  # It is what chose the schema.
            continue
        choices = get_args(hint) if get_origin(hint) in _UNIONS else (hint,)
        sure_types = {choice for choice in choices if choice in _PLAIN_TYPES}
        if name not in schema.__required_keys__:
            sure_types.add(type(_ABSENT))
        fields.append((name, frozenset(sure_types), _check_for(hint)))
    return fields


def _check_for(hint: Any) -> Check:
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
        return lambda value: type(value) is hint  # Not isinstance: True is no int on the wire.
    raise TypeError(f"{hint} cannot be a message field")
