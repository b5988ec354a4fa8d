"""The routes of `croupier serve --sandbox`. Any other server answers them with `NotFound`."""

from collections.abc import Sequence

from croupier.client.api_request import ApiRequest, read_ok
from croupier.client.endpoints import EndpointGroup, TransportT, endpoint


class SandboxClient(EndpointGroup[TransportT]):
    @endpoint
    def script(self, /, table_id: int, **script: Sequence[object]) -> ApiRequest[None]:
        """Fixes the next rounds of any game, under the game's own key: `script(table_id, Pockets=[17])`."""
        body = {key: list(entries) for key, entries in script.items()}
        return ApiRequest("POST", f"/sandbox/tables/{table_id}/script", read_ok, body=body)

    @endpoint
    def script_cards(self, table_id: int, cards: Sequence[str]) -> ApiRequest[None]:
        """The next round deals these first, such as `["As", "Td"]`."""
        return ApiRequest("POST", f"/sandbox/tables/{table_id}/script", read_ok, body={"Cards": list(cards)})

    @endpoint
    def script_dice(self, table_id: int, rolls: Sequence[tuple[int, int]]) -> ApiRequest[None]:
        """Adds to the table's next rolls."""
        return ApiRequest("POST", f"/sandbox/tables/{table_id}/script", read_ok, body={"Dice": list(rolls)})

    @endpoint
    def set_balance(self, player_id: int, balance: int) -> ApiRequest[None]:
        return ApiRequest("POST", f"/sandbox/players/{player_id}/balance", read_ok, body={"Balance": balance})

    @endpoint
    def advance_clock(self, seconds: int) -> ApiRequest[None]:
        """Answers when the clocks that fell due have run."""
        return ApiRequest("POST", "/sandbox/clock", read_ok, body={"Seconds": seconds})
