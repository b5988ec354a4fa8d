"""A server's operator, and a search of all that a database holds."""

import zlib

from croupier.storage.schema import metadata
from tests.faults.tools import sql
from tests.kit import Player, ok

KEY = "an-admin-key-only-for-tests"


class Operator:
    def __init__(self, server):
        self.server = server

    def get(self, path, **query):
        return self.server.http.get(f"/admin/{path}", params=query, headers={"Authorization": f"Bearer {KEY}"})

    def post(self, path, key=None, **body):
        headers = {"Authorization": f"Bearer {KEY}"} | ({"Idempotency-Key": key} if key else {})
        return self.server.http.post(f"/admin/{path}", json=body or None, headers=headers)

    def send(self, player, action, key=None, **body):
        return self.post(f"players/{player.id}/{action}", key, **body)

    def do(self, player, action, key=None, **body):
        return ok(self.send(player, action, key, **body))

    def player(self, username, **body):
        """A new account with a token."""
        player = Player(self.server, ok(self.post("players", Username=username, **body))["player"]["Id"], username)
        player.token = self.do(player, "token")["Token"]
        return player

    def log(self, **query):
        return ok(self.get("log", **query))["log"]


def tables_holding(database, *words):
    """The names of the database's tables in which any row has one of the words, in any letter case."""
    found = set()
    for table in metadata.tables:
        for row in sql(database, f"SELECT * FROM {table}"):
            text = " ".join(zlib.decompress(each).decode() if isinstance(each, bytes) else str(each) for each in row)
            if any(word.lower() in text.lower() for word in words):
                found.add(table)
    return found
