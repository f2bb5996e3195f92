"""A client of server.py. It makes one move, resigns, and checks that the dice were fair."""

import sys
from hashlib import sha256
from typing import Any

import httpx

from dicegames import Keyed, Record, from_data, to_data


def check_fair(answers: list[dict[str, Any]]) -> None:
    """Check a finished game, given all the server's answers. Raise `ValueError` if it is unfair."""
    first, last = answers[0], answers[-1]
    key, record = bytes.fromhex(last["key"]), from_data(last["record"], Record)
    if sha256(key).hexdigest() != first["key_hash"]:
        raise ValueError("This is not the key whose hash came with the first answer.")
    for seen in (answer["seen"] for answer in answers):
        if seen != to_data(record.undo(len(record.moves) - len(seen["moves"])).view(0)):
            raise ValueError("This record is not the game that was played.")
    record.verify(Keyed(key))


def play_and_resign(client: httpx.Client, name: str) -> list[dict[str, Any]]:
    """Start a game, make one move and resign. Return all the server's answers."""
    answers = [client.post(f"/new/{name}").json()]
    url, action = f"/games/{answers[0]['id']}", answers[0]["seen"]["actions"][0]
    answers.append(client.post(url, json={"action": action, "ply": 0}).json())
    if answers[-1]["seen"]["actions"]:
        answers.append(client.post(f"{url}/resign").json())
    return answers


if __name__ == "__main__":
    with httpx.Client(base_url=sys.argv[1]) as server:
        check_fair(play_and_resign(server, "duel"))
    print("The dice were fair.")
