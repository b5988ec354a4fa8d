"""Makes a stopped server's tables look as the first release stored them."""

import json

from tests.faults.tools import connect

_RELEASED_FIELDS = 15


def forget_later_fields(server):
    with connect(server.database) as database:
        database.execute("DELETE FROM events")
        for table, state in database.execute("SELECT id, state FROM tables").fetchall():
            released = json.dumps(json.loads(state)[:_RELEASED_FIELDS])
            database.execute("UPDATE tables SET state = ? WHERE id = ?", (released, table))
