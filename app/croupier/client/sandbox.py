"""The routes of `croupier serve --sandbox`. Any other server answers them with `NotFound`."""

from collections.abc import Sequence

from croupier.client.calls import Call, Routes, TransportT, endpoint, nothing


class Sandbox(Routes[TransportT]):
    @endpoint
    def script_cards(self, table_id: int, cards: Sequence[str]) -> Call[None]:
        """The next round deals these first, such as `["As", "Td"]`."""
        return Call("POST", f"/sandbox/tables/{table_id}/script", nothing, body={"Cards": list(cards)})

    @endpoint
    def script_dice(self, table_id: int, rolls: Sequence[tuple[int, int]]) -> Call[None]:
        """Adds to the table's next rolls."""
        return Call("POST", f"/sandbox/tables/{table_id}/script", nothing, body={"Dice": list(rolls)})

    @endpoint
    def set_balance(self, player_id: int, balance: int) -> Call[None]:
        return Call("POST", f"/sandbox/players/{player_id}/balance", nothing, body={"Balance": balance})

    @endpoint
    def advance_clock(self, seconds: int) -> Call[None]:
        """Answers when the clocks that fell due have run."""
        return Call("POST", "/sandbox/clock", nothing, body={"Seconds": seconds})
