"""Each game's own moves."""

from typing import Unpack

from croupier.client.api_request import ApiRequest, read_data, read_ok
from croupier.client.endpoints import TransportT, endpoint
from croupier.client.game_client import BaseGameClient
from croupier.wire.blackjack import BlackjackEvent, BlackjackView
from croupier.wire.common import Card, TableName
from croupier.wire.craps import BetKind, CrapsEvent, CrapsView
from croupier.wire.options import BlackjackOptions, CrapsOptions, PokerOptions
from croupier.wire.poker import PokerEvent, PokerView


class BlackjackClient(BaseGameClient[TransportT, BlackjackView, BlackjackEvent]):
    """`join`, `bet`, `hit`, `stand` and `double` answer with no view: `refresh` after them."""

    _prefix = ""

    @endpoint
    def create_table(self, name: str, **options: Unpack[BlackjackOptions]) -> ApiRequest[TableName]:
        return self._create(name, options)

    @endpoint
    def join(self, table_id: int, *, also: bool = False, code: str | None = None) -> ApiRequest[None]:
        return self._join(table_id, read_ok, also, code=code)

    @endpoint
    def bet(self, coins: int, *, version: int | None = None) -> ApiRequest[None]:
        return self._move(f"bet/{coins}", read_ok, version)

    @endpoint
    def hit(self, *, version: int | None = None) -> ApiRequest[Card]:
        return self._move("hit", read_data("card"), version)

    @endpoint
    def stand(self, *, version: int | None = None) -> ApiRequest[None]:
        return self._move("stand", read_ok, version)

    @endpoint
    def double(self, *, version: int | None = None) -> ApiRequest[Card]:
        return self._move("double", read_data("card"), version)

    @endpoint
    def split(self, *, version: int | None = None) -> ApiRequest[BlackjackView]:
        return self._move_with_view("split", version)

    @endpoint
    def insurance(self, *, version: int | None = None) -> ApiRequest[BlackjackView]:
        return self._move_with_view("insurance", version)

    @endpoint
    def no_insurance(self, *, version: int | None = None) -> ApiRequest[BlackjackView]:
        return self._move_with_view("noInsurance", version)

    @endpoint
    def surrender(self, *, version: int | None = None) -> ApiRequest[BlackjackView]:
        return self._move_with_view("surrender", version)


class CrapsClient(BaseGameClient[TransportT, CrapsView, CrapsEvent]):
    _prefix = "craps/"

    @endpoint
    def create_table(self, name: str, **options: Unpack[CrapsOptions]) -> ApiRequest[TableName]:
        return self._create(name, options)

    @endpoint
    def join(self, table_id: int, *, also: bool = False, code: str | None = None) -> ApiRequest[CrapsView]:
        return self._join(table_id, read_data(), also, code=code)

    @endpoint
    def bet(
        self,
        coins: int,
        on: BetKind = "pass",
        number: int | None = None,
        *,
        working: bool | None = None,
        version: int | None = None,
    ) -> ApiRequest[CrapsView]:
        """`working` says whether a place, buy or come odds bet works on a come-out."""
        return self._move_with_view(f"bet/{coins}", version, on=on, number=number, working=working)

    @endpoint
    def remove(self, bet_id: int, *, version: int | None = None) -> ApiRequest[CrapsView]:
        return self._move_with_view(f"remove/{bet_id}", version)

    @endpoint
    def roll(self, *, version: int | None = None) -> ApiRequest[CrapsView]:
        return self._move_with_view("roll", version)

    @endpoint
    def pass_dice(self, to: int | None = None, *, version: int | None = None) -> ApiRequest[CrapsView]:
        """`to` is a player's id; without it the dice go to the next seat."""
        return self._move_with_view("passDice", version, to=to)


class PokerClient(BaseGameClient[TransportT, PokerView, PokerEvent]):
    _prefix = "poker/"

    @endpoint
    def create_table(self, name: str, **options: Unpack[PokerOptions]) -> ApiRequest[TableName]:
        return self._create(name, options)

    @endpoint
    def join(
        self, table_id: int, buy_in: int | None = None, *, also: bool = False, code: str | None = None
    ) -> ApiRequest[PokerView]:
        return self._join(table_id, read_data(), also, buyIn=buy_in, code=code)

    @endpoint
    def deal(self, *, version: int | None = None) -> ApiRequest[PokerView]:
        return self._move_with_view("deal", version)

    @endpoint
    def check(self, *, version: int | None = None) -> ApiRequest[PokerView]:
        return self._move_with_view("check", version)

    @endpoint
    def call(self, *, version: int | None = None) -> ApiRequest[PokerView]:
        return self._move_with_view("call", version)

    @endpoint
    def bet(self, coins: int, *, version: int | None = None) -> ApiRequest[PokerView]:
        return self._move_with_view(f"bet/{coins}", version)

    @endpoint
    def raise_to(self, coins: int, *, version: int | None = None) -> ApiRequest[PokerView]:
        """`coins` is the player's total for this street."""
        return self._move_with_view(f"raise/{coins}", version)

    @endpoint
    def all_in(self, *, version: int | None = None) -> ApiRequest[PokerView]:
        return self._move_with_view("allIn", version)

    @endpoint
    def fold(self, *, version: int | None = None) -> ApiRequest[PokerView]:
        return self._move_with_view("fold", version)

    @endpoint
    def show(self, *, version: int | None = None) -> ApiRequest[PokerView]:
        """Turns the player's cards up after the hand, at a table with `showdown="muck"`."""
        return self._move_with_view("show", version)

    @endpoint
    def sit_out(self, *, version: int | None = None) -> ApiRequest[PokerView]:
        return self._move_with_view("sitOut", version)

    @endpoint
    def sit_in(self, *, version: int | None = None) -> ApiRequest[PokerView]:
        return self._move_with_view("sitIn", version)

    @endpoint
    def top_up(self, coins: int, *, version: int | None = None) -> ApiRequest[PokerView]:
        return self._move_with_view(f"topUp/{coins}", version)
