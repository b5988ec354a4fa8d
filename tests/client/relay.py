"""A loopback relay between a client and a server, which loses or cuts an answer, or passes no WebSockets."""

import asyncio
from contextlib import suppress

from tests.faults.relay import Relay


class ClientRelay(Relay):
    """`requests` has the path of each HTTP request, handshakes included."""

    loses_next_answer = False
    passes_sockets = True
    cuts_before = None
    """An answer that holds these bytes ends two bytes into them."""

    def __init__(self, server):
        super().__init__(server.port)
        self.requests = []

    @property
    def address(self):
        return f"127.0.0.1:{self.port}"

    async def _connect(self, from_client, to_client):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._target_port)

        async def up():
            while data := await from_client.read(65536):
                if data.startswith((b"GET /", b"POST /")):
                    self.requests.append(data.split()[1].decode().partition("?")[0])
                to_server.write(data if self.passes_sockets else data.replace(b"Upgrade: websocket\r\n", b""))

        async def down():
            while data := await from_server.read(65536):
                if self.loses_next_answer:
                    self.loses_next_answer = False
                    return
                if self.cuts_before and self.cuts_before in data:
                    to_client.write(data[: data.index(self.cuts_before) + 2])
                    return
                to_client.write(data)

        async def pump(direction):
            with suppress(OSError):
                if not self._refusing:
                    await direction()
            to_client.close()
            to_server.close()

        self._ends |= {to_client, to_server}
        await asyncio.gather(pump(up), pump(down))
        self._ends -= {to_client, to_server}
