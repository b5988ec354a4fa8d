"""A game that uses what roulette does not: hidden information, an enum, a list, a join parameter and a failing bot."""

from enum import StrEnum
from types import MappingProxyType
from typing import Any, Literal

from pydantic import Field

from croupier import plugin


class Suit(StrEnum):
    HEARTS = "hearts"
    SPADES = "spades"


class CardsOptions(plugin.TableOptions):
    trumps: Suit = Field(Suit.HEARTS, title="Trump suit", description="It changes nothing.")


class State(plugin.Frozen, frozen=True):
    kept: tuple[int, ...] = ()


class CardsView(plugin.BaseView):
    Game: Literal["cards"]
    Options: CardsOptions
    Phase: str
    Finished: bool
    Players: list[Any]
    You: list[int] | None


class CardsRound(plugin.BaseRound):
    Game: Literal["cards"]
    Options: CardsOptions
    Scripted: bool
    Proof: plugin.SeedProof


class Cards(plugin.Game):
    name = title = description = "cards"
    options_type, state_type, record_type = CardsOptions, State, plugin.Chance
    view_type, round_type = CardsView, CardsRound
    has_hidden_information = True
    bots = MappingProxyType({"raises": lambda *_: 1 / 0, "wrong": lambda *_: plugin.Move("keep", places="x")})

    @plugin.move("keep")
    def keep(self, table, seat, context, places: list[int]):
        finished = plugin.Round(table.coming_round, (plugin.Result(seat, 0),), table.chance)
        return plugin.Outcome(State(tuple(places)), started=True, drew=True, finished=finished)

    def open(self, options):
        return State()

    def sit(self, table, seat, context, lucky_number: int = 7):
        return plugin.Outcome(State((lucky_number,)))

    def leave(self, table, seat, context):
        return plugin.Outcome(table.state)

    def stakes(self, state):
        return {}

    def view(self, table, viewer, paused):
        own = {"Phase": "", "Finished": False, "Players": [], "You": viewer and list(table.state.kept)}
        return {**plugin.base_view(table, None, paused), "Game": self.name, "Options": table.options.shown, **own}

    def round_view(self, base, options, record, viewer, shoe):
        proof = plugin.seed_proof(record.commitment, record)
        return {**base, "Game": self.name, "Options": options.shown, "Scripted": False, "Proof": proof}

    def verify(self, shown):
        return [plugin.proven_key(shown["Proof"])]
