"""How the player's and the operator's clients end, by a call or with a `with` block."""

from typing import Self

from croupier.client.endpoints import EndpointGroup
from croupier.client.transport import AsyncTransport, SyncTransport


class Closable(EndpointGroup[SyncTransport]):
    def close(self) -> None:
        """Closes the connections. A player keeps their seats and stays logged in."""
        self._transport.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncClosable(EndpointGroup[AsyncTransport]):
    async def aclose(self) -> None:
        """Closes the connections. A player keeps their seats and stays logged in."""
        await self._transport.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()
