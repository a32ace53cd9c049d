"""Scenarios for the names in docs/python-api.md."""

import asyncio
import inspect

from compatibility.conversations import COMMON_WORDS, IDS_AND_TIMES
from compatibility.players import serving
from compatibility.transcript import Transcript
from netboggle.client import Client, ClientError

from support import PATIENCE

METHODS = ["connect", "ready", "done", "guess", "move", "send", "receive", "leave", "close"]


def python_api(release):
    seen = Transcript(IDS_AND_TIMES | COMMON_WORDS | {"id"})
    for name in METHODS:
        seen.add(f"Client.{name}", describe(getattr(Client, name)))
    with serving(release, "--password", "sesame") as server:
        asyncio.run(asyncio.wait_for(_use_client(server.process.port, seen), PATIENCE))
    return seen


def describe(function):
    """Describe how a function can be called. A new optional parameter only adds a key."""
    parameters = {}
    required = []
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        details = {"kind": parameter.kind.name}
        if parameter.kind is not parameter.KEYWORD_ONLY:
            details["position"] = position
        if parameter.default is not parameter.empty:
            details["default"] = parameter.default
        elif parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            required.append(parameter.name)
        parameters[parameter.name] = details
    is_async = inspect.iscoroutinefunction(function)
    return {"async": is_async, "parameters": parameters, "required": required}


async def _use_client(port, seen):
    options = {"name": "ana", "password": "sesame", "key_folder": "keys", "reconnect": 5}
    first = await Client.connect("127.0.0.1", port, **options)
    seen.add("welcome", first.welcome)
    first.ready()
    await first.receive("round")
    guess_id = first.guess("friend")
    seen.add("unanswered moves", first.unanswered_moves)
    verdict = seen.add("verdict", await first.receive("verdict", "error"))
    assert verdict["id"] == guess_id
    await first.close()

    token = first.welcome["token"]
    async with await Client.connect("127.0.0.1", port, resume=token, **options) as client:
        seen.add("resumed round", await client.receive("round"))
        move_id = client.move({"type": "guess", "word": "trend"})
        assert (await client.receive("verdict"))["id"] == move_id
        client.send({"type": "chat", "text": "hello"})
        seen.add("chat", await client.receive("chat"))
        client.done()
        seen.add("results", await client.receive("results"))

    try:
        await Client.connect("127.0.0.1", port, password="wrong")
    except ClientError as error:
        seen.add("ClientError", {"code": error.code, "needs": error.needs})
