#!/usr/bin/python3
"""Plays match3 with nothing but a WebSocket library (apt install python3-websockets).

Usage: bot.py [ws://127.0.0.1:8080/ws] [SEED]
"""

import asyncio
import itertools
import json
import sys

import websockets


def apply(pieces, event):
    """Keeps {id: (cell, name)} up to date."""
    match event["kind"]:
        case "create":
            pieces[event["id"]] = (tuple(event["at"]), event["piece"])
        case "destroy":
            del pieces[event["id"]]
        case "move":
            pieces[event["id"]] = (tuple(event["to"]), pieces[event["id"]][1])
        case "swap":
            for piece, cell in zip(event["ids"], (event["to"], event["from"])):
                pieces[piece] = (tuple(cell), pieces[piece][1])


def best_swap(pieces):
    """The two neighbours whose swap lines up the most threes."""
    board = dict(pieces.values())

    def threes(swap):
        a, b = swap
        after = board | {a: board[b], b: board[a]}
        return sum(
            after.get((x + dx, y + dy)) == name == after.get((x - dx, y - dy))
            for (x, y), name in after.items()
            for dx, dy in ((1, 0), (0, 1))
        )

    pairs = [((x, y), other) for x, y in board for other in ((x + 1, y), (x, y + 1))]
    return max((pair for pair in pairs if pair[1] in board), key=threes)


async def play(url="ws://127.0.0.1:8080/ws", seed="42"):
    async with websockets.connect(url) as socket:

        async def send(**message):
            await socket.send(json.dumps(message))

        await send(type="create", game="match3", seed=seed, clock="lockstep")
        pieces, moves_left, seqs = {}, None, itertools.count(1)
        async for text in socket:
            message = json.loads(text)
            match message["type"]:
                case "joined":
                    for piece in message["snapshot"]["pieces"]:
                        apply(pieces, {"kind": "create", **piece})
                case "frame":
                    for event in message["events"]:
                        apply(pieces, event)
                    moves_left = message.get("stats", {}).get("moves_left", moves_left)
                case "ended":
                    print(message["result"]["reason"], message["result"]["stats"]["score"])
                    return
                case "error":
                    sys.exit(message["message"])
            if message["type"] in ("joined", "stepped") and moves_left != 0:
                a, b = best_swap(pieces)
                await send(type="input", seq=next(seqs), action={"kind": "swap", "from": a, "to": b})
                await send(type="step", until="settled")


if __name__ == "__main__":
    asyncio.run(play(*sys.argv[1:]))
