"""A game from another package declares its error codes, or its routes say that there may be more."""

import pytest
from fastapi import FastAPI

from croupier.api import openapi
from croupier.api.routers.games import GameRouter
from croupier.api.schemas import answers
from croupier.plugin import Coins, Context, Outcome, Seat, Table, move
from croupier.rules.refusal import refuses
from croupier_roulette.game import Roulette


class Tipping(Roulette):
    @move("tip/{coins}")
    @refuses("too_mean")
    def tip(self, table: Table, seat: Seat, context: Context, coins: Coins) -> Outcome: ...

    @refuses()
    @move("wave")
    def wave(self, table: Table, seat: Seat, context: Context) -> Outcome: ...

    @move("shout")
    def shout(self, table: Table, seat: Seat, context: Context) -> Outcome: ...


@pytest.mark.filterwarnings("ignore:Duplicate Operation ID")
def test_a_plugins_routes_list_the_shared_codes_and_what_it_declares(monkeypatch):
    monkeypatch.setitem(answers.GAME_ANSWERS, "roulette", answers.OkAnswer)
    app, router = FastAPI(), GameRouter(Tipping())
    app.include_router(router)
    document = app.openapi()
    openapi.complete(document, router.routes)

    def operation(route):
        return document["paths"][f"/v1/player/{{playerid}}/roulette/{route}"]["post"]

    shared = ["bad_input", "no_seat", "prefetch"]
    assert operation("tip/{coins}")["x-error-codes"]["400"] == [*shared, "too_mean"]
    assert operation("wave")["x-error-codes"]["400"] == shared
    assert operation("shout")["x-error-codes"]["400"] == ["*", *shared]
    assert operation("shout")["responses"]["400"]["description"].endswith("`prefetch`, and the game's own.")
    assert "*" not in operation("join/{tableid}")["x-error-codes"]["400"]
