"""Plays a round of each game with the client of openapi-generator's `python`. Takes a sandbox server's address."""

import sys
from datetime import datetime

import openapi_client as api

configuration = api.Configuration(host=sys.argv[1])
client = api.ApiClient(configuration)
players, lobby, sandbox = api.PlayersApi(client), api.LobbyApi(client), api.SandboxApi(client)
blackjack, craps, poker = api.BlackjackApi(client), api.CrapsApi(client), api.PokerApi(client)


def sign_up(name):
    account = {"username": name, "password": "Secret#123"}
    players.register(api.PlayerDTO(**account, firstname="First", lastname="Last", mail="player@example.com"))
    return players.login(api.LoginBody(**account)).data


ann, bob = sign_up("python-ann"), sign_up("python-bob")
configuration.access_token = ann.token

table = blackjack.blackjack_create_table(playerid=ann.id, tablename="Typed table", decks=2).data.table.id
blackjack.blackjack_join(playerid=ann.id, tableid=table)
sandbox.sandbox_script(table, api.ScriptBody(cards=["Th", "9d", "5s", "9c", "5h"]))
assert blackjack.blackjack_bet(playerid=ann.id, coins=10).error is None
assert blackjack.blackjack_hit(playerid=ann.id).data.card.value == 5
blackjack.blackjack_stand(playerid=ann.id)
wins = [blackjack.blackjack_refresh(playerid=ann.id).data.players[0].win_money]

table = craps.craps_create_table(playerid=ann.id, tablename="Typed table", odds=10).data.table.id
craps.craps_join(playerid=ann.id, tableid=table)
sandbox.sandbox_script(table, api.ScriptBody(dice=[[3, 4]]))
view = craps.craps_bet_by_post(playerid=ann.id, coins=5, on="pass").data
assert view.options.odds.actual_instance == 10
assert {each.actual_instance.action for each in view.you.actions} == {"bet", "remove", "roll"}
wins.append(craps.craps_roll(playerid=ann.id).data.players[0].win_money)

table = poker.poker_create_table(playerid=ann.id, tablename="Typed table", small_blind=1, big_blind=2).data.table.id
for player in (ann, bob):
    configuration.access_token = player.token
    poker.poker_join(playerid=player.id, tableid=table)
view = poker.poker_deal(playerid=bob.id).data
assert isinstance(view.deadline, datetime)
assert [each.code[0] in "23456789TJQKA" for each in view.players[1].cards] == [True, True]
configuration.access_token = (ann if view.to_act == ann.id else bob).token
wins.append(max(each.win_money for each in poker.poker_fold(playerid=view.to_act).data.players))

for listed in lobby.tables(limit=3).data.tables:
    assert lobby.watch(listed.id).data.actual_instance.you is None
    (finished,) = lobby.rounds(listed.id).data.rounds
    assert lobby.round(finished.actual_instance.id).data.round.actual_instance.game == listed.game
assert [game.name for game in lobby.games().data.games] == ["blackjack", "craps", "poker"]

try:
    lobby.watch(10**9)
except api.ApiException as refusal:
    print(*wins, refusal.data.status)
