"""Each game's own moves."""

from typing import Unpack

from croupier.client.calls import Call, TransportT, data, endpoint, nothing
from croupier.client.seat import GameClient
from croupier.wire.blackjack import BlackjackView
from croupier.wire.common import Card, TableName
from croupier.wire.craps import BetKind, CrapsView
from croupier.wire.options import BlackjackOptions, CrapsOptions, PokerOptions
from croupier.wire.poker import PokerView


class Blackjack(GameClient[TransportT, BlackjackView]):
    """`join`, `bet`, `hit`, `stand` and `double` answer with no view: `refresh` after them."""

    _prefix = ""

    @endpoint
    def create_table(self, name: str, **options: Unpack[BlackjackOptions]) -> Call[TableName]:
        return self._create(name, options)

    @endpoint
    def join(self, table_id: int) -> Call[None]:
        return self._move(f"join/{table_id}", nothing, None)

    @endpoint
    def bet(self, coins: int, *, version: int | None = None) -> Call[None]:
        return self._move(f"bet/{coins}", nothing, version)

    @endpoint
    def hit(self, *, version: int | None = None) -> Call[Card]:
        return self._move("hit", data("card"), version)

    @endpoint
    def stand(self, *, version: int | None = None) -> Call[None]:
        return self._move("stand", nothing, version)

    @endpoint
    def double(self, *, version: int | None = None) -> Call[Card]:
        return self._move("double", data("card"), version)

    @endpoint
    def split(self, *, version: int | None = None) -> Call[BlackjackView]:
        return self._play("split", version)

    @endpoint
    def insurance(self, *, version: int | None = None) -> Call[BlackjackView]:
        return self._play("insurance", version)

    @endpoint
    def surrender(self, *, version: int | None = None) -> Call[BlackjackView]:
        return self._play("surrender", version)


class Craps(GameClient[TransportT, CrapsView]):
    _prefix = "craps/"

    @endpoint
    def create_table(self, name: str, **options: Unpack[CrapsOptions]) -> Call[TableName]:
        return self._create(name, options)

    @endpoint
    def join(self, table_id: int) -> Call[CrapsView]:
        return self._play(f"join/{table_id}", None)

    @endpoint
    def bet(
        self, coins: int, on: BetKind = "pass", number: int | None = None, *, version: int | None = None
    ) -> Call[CrapsView]:
        return self._play(f"bet/{coins}", version, on=on, number=number)

    @endpoint
    def remove(self, bet_id: int, *, version: int | None = None) -> Call[CrapsView]:
        return self._play(f"remove/{bet_id}", version)

    @endpoint
    def roll(self, *, version: int | None = None) -> Call[CrapsView]:
        return self._play("roll", version)

    @endpoint
    def pass_dice(self, to: int | None = None, *, version: int | None = None) -> Call[CrapsView]:
        """`to` is a player's id; without it the dice go to the next seat."""
        return self._play("passDice", version, to=to)


class Poker(GameClient[TransportT, PokerView]):
    _prefix = "poker/"

    @endpoint
    def create_table(self, name: str, **options: Unpack[PokerOptions]) -> Call[TableName]:
        return self._create(name, options)

    @endpoint
    def join(self, table_id: int, buy_in: int | None = None) -> Call[PokerView]:
        return self._play(f"join/{table_id}", None, buyIn=buy_in)

    @endpoint
    def deal(self, *, version: int | None = None) -> Call[PokerView]:
        return self._play("deal", version)

    @endpoint
    def check(self, *, version: int | None = None) -> Call[PokerView]:
        return self._play("check", version)

    @endpoint
    def call(self, *, version: int | None = None) -> Call[PokerView]:
        return self._play("call", version)

    @endpoint
    def bet(self, coins: int, *, version: int | None = None) -> Call[PokerView]:
        return self._play(f"bet/{coins}", version)

    @endpoint
    def raise_to(self, coins: int, *, version: int | None = None) -> Call[PokerView]:
        """`coins` is the player's total for this street."""
        return self._play(f"raise/{coins}", version)

    @endpoint
    def all_in(self, *, version: int | None = None) -> Call[PokerView]:
        return self._play("allIn", version)

    @endpoint
    def fold(self, *, version: int | None = None) -> Call[PokerView]:
        return self._play("fold", version)

    @endpoint
    def sit_out(self, *, version: int | None = None) -> Call[PokerView]:
        return self._play("sitOut", version)

    @endpoint
    def sit_in(self, *, version: int | None = None) -> Call[PokerView]:
        return self._play("sitIn", version)

    @endpoint
    def top_up(self, coins: int, *, version: int | None = None) -> Call[PokerView]:
        return self._play(f"topUp/{coins}", version)
