"""A host's powers, in each game and at awkward moments."""

import pytest

from tests.kit import InProcess, ok, refused

DAY = 24 * 60 * 60


def post(player, table, action, json=None, headers=None, **query):
    path = f"/tables/{table.id}/{action}"
    return player.server.http.post(path, json=json, params=query, headers=player.headers | (headers or {}))


def seated(table):
    return [each["Id"] for each in table.view()["Players"]]


def told(table, after):
    return [(each["Type"], each["PlayerId"]) for each in table.events(after=after)]


def to_act(table):
    return next(each for each in table.players if each.id == table.view()["ToAct"])


def test_a_kicked_player_plays_the_hand_out_and_wins_it(casino):
    table = casino.table("poker", 2, autoDealSeconds=0)
    host, guest = table.players
    table.script("As 7d Ah 2c Kd 9s 4h 3c Jd")
    host.do("deal")
    view = ok(post(host, table, f"kick/{guest.id}", ban=True))
    assert (view["Banned"], seated(table)) == ([guest.id], [host.id, guest.id])
    assert ok(post(host, table, f"kick/{guest.id}"))["Version"] == view["Version"]
    host.do("allIn")
    guest.do("call")
    assert (seated(table), guest.balance()) == ([host.id], 1200)
    assert table.events()[-2]["Reason"] == "Kicked"
    assert guest.refused(f"join/{table.id}", 403).code == "banned_from_table"
    ok(post(host, table, f"unban/{guest.id}"))
    guest.join(table)


@pytest.mark.parametrize(("on", "winner"), [("pass", (2, 2)), ("dontPass", (3, 4))])
def test_a_kicked_craps_player_still_wins_a_line_bet(sqlite_casino, on, winner):
    table = sqlite_casino.table("craps", 2, betSeconds=0)
    host, guest = table.players
    table.dice((2, 2), winner)
    for player in table.players:
        player.do("bet/10", on=on)
    host.do("roll")
    guest.do("bet/6", on="place", number=6)
    ok(post(host, table, f"kick/{guest.id}"))
    assert (seated(table), guest.balance()) == ([host.id], 990)
    host.do("roll")
    assert guest.balance() == 1010


def test_a_pause_lets_the_round_finish_and_deals_no_other(casino):
    table = casino.table("poker", 2)
    host, guest = table.players
    host.do("deal")
    assert ok(post(host, table, "pause"))["Status"] == "Paused"
    view = to_act(table).do("fold")
    assert (view["Finished"], view["Deadline"], guest.actions()) == (True, None, ["sitOut", "topUp"])
    assert guest.refused("deal").code == "table_paused"
    casino.skip(DAY - 600)
    # A second pause does not make the first one longer.
    ok(post(host, table, "pause"))
    assert table.view()["RoundId"] == view["RoundId"]
    casino.skip(601)
    assert told(table, view["Seq"])[:2] == [("Resumed", None), ("RoundStarted", None)]


def test_leaving_a_paused_blackjack_table_deals_nothing(sqlite_casino):
    table = sqlite_casino.table("blackjack", 2)
    host, guest = table.players
    host.do("bet/10")
    ok(post(host, table, "pause"))
    assert guest.refused("bet/10").code == "table_paused"
    guest.do("leave")
    sqlite_casino.skip(600)
    assert table.view()["RoundId"] is None
    assert ok(post(host, table, "resume"))["RoundId"] is not None


def test_a_pause_does_not_use_up_the_time_for_betting(sqlite_casino):
    table = sqlite_casino.table("blackjack", 2)
    host, guest = table.players
    host.do("bet/10")
    ok(post(host, table, "pause"))
    sqlite_casino.skip(600)
    assert ok(post(host, table, "resume"))["RoundId"] is None
    guest.do("bet/10")
    assert [each["Bet"] for each in table.view()["Players"]] == [10, 10]


def test_a_pause_costs_nobody_their_turn_or_their_seat(sqlite_casino):
    table = sqlite_casino.table("craps", 2, seats=2)
    host, guest = table.players
    host.do("bet/10")
    ok(post(host, table, "pause"))
    assert host.refused("roll").code == "table_paused"
    sqlite_casino.skip(3600)
    joiner = sqlite_casino.player()
    joiner.game = "craps"
    for step in ("pause", "resume"):
        assert ok(post(host, table, step))["RoundId"] is None
        guest.view()
        assert joiner.refused(f"join/{table.id}").code == "table_full"


def test_pausing_again_and_again_strands_no_bet(sqlite_casino):
    table = sqlite_casino.table("craps", 2, betSeconds=0)
    host, guest = table.players
    table.dice((2, 2), (2, 2))
    for player in table.players:
        player.do("bet/10")
    host.do("roll")
    ok(post(host, table, "pause"))
    guest.do("leave")
    sqlite_casino.skip(61)
    assert guest.balance() == 990
    ok(post(host, table, "resume"))
    assert guest.balance() == 1010


@pytest.mark.parametrize(
    ("game", "players", "opening"), [("blackjack", 1, "bet/10"), ("craps", 2, "bet/10"), ("poker", 3, "deal")]
)
def test_closing_returns_every_coin_though_nobody_moves(casino, game, players, opening):
    table = casino.table(game, players, turnSeconds=0)
    host = table.players[0]
    if game == "craps":
        table.dice((2, 2))
        host.do(opening)
        host.do("roll")
    else:
        table.script("Th 9s 7d 9c")
        host.do(opening)
    assert ok(post(host, table, "close"))["Status"] == "Closed"
    late = casino.player()
    late.game = game
    assert late.refused(f"join/{table.id}").code == "table_closed"
    assert bool(seated(table)) == (game != "craps")
    for _ in range(2):
        casino.skip(901)
    won = sum(result["WinMoney"] for each in table.rounds(limit=200) for result in each["Results"])
    assert (seated(table), sum(each.balance() for each in table.players)) == ([], 1000 * players + won)
    assert table.rounds()
    assert table.id not in [each["Id"] for each in ok(casino.http.get("/tables"))["tables"]]
    assert refused(post(host, table, "resume")).code == host.refused("addBot", table=table.id).code == "table_closed"


def test_the_powers_go_with_the_table_when_it_is_handed_over(sqlite_casino):
    table = sqlite_casino.table("craps", 2)
    (first, second), stranger = table.players, sqlite_casino.player()
    for action in (f"host/{stranger.id}", f"kick/{stranger.id}", f"kick/{first.id}", f"mute/{first.id}"):
        assert refused(post(first, table, action)).code == "bad_target"
    assert refused(post(first, table, "kick/999999999"), 404).code == "unknown_player"
    assert refused(post(first, table, "newCode")).code == "not_private"
    view = ok(post(first, table, f"host/{second.id}"))
    assert (view["HostId"], view["CreatorId"]) == (second.id, first.id)
    assert (refused(post(first, table, "pause"), 403).code, first.refused("addBot", 403).code) == (
        "not_host",
        "not_creator",
    )
    bot = second.do("addBot")["Players"][-1]["Id"]
    assert refused(post(second, table, f"host/{bot}")).code == "bad_target"
    view = ok(post(second, table, f"kick/{bot}", ban=True))
    assert (seated(table), view["Banned"]) == ([first.id, second.id], [])


def test_chat_is_an_event_that_raises_no_version(casino):
    table = casino.table("blackjack", 2)
    (host, guest), stranger = table.players, casino.player()
    before = guest.view()
    for _ in range(2):
        ok(post(guest, table, "chat", {"text": " <b>é</b>\r\n👩‍👧 "}, {"Idempotency-Key": "k"}))
    assert refused(post(guest, table, "chat", {"Text": "other"}, {"Idempotency-Key": "k"}), 409).code == "key_reused"
    view = host.do("refresh", after=before["Seq"])
    assert (view["Version"], view["Seq"]) == (before["Version"], before["Seq"] + 1)
    (said,) = view["Events"]
    assert (said["PlayerId"], said["Username"], said["Text"]) == (guest.id, guest.username, "<b>é</b>\n👩‍👧")
    for text in ("", " ", "x" * 501, "\x1b[2J", "\u202eabc", 7):
        assert refused(post(guest, table, "chat", {"Text": text})).code == "bad_input"
    assert refused(post(stranger, table, "chat", {"Text": "hi"}), 403).code == "forbidden"
    assert ok(post(host, table, f"mute/{guest.id}"))["Muted"] == [guest.id]
    guest.do("leave")
    guest.join(table)
    assert refused(post(guest, table, "chat", {"Text": "hi"}), 403).code == "muted"
    with host.socket() as socket:
        socket.ok(Path=f"/tables/{table.id}/unmute/{guest.id}")
        socket.ok(Path=f"/tables/{table.id}/chat", Body={"Text": "sorry"})
    ok(post(guest, table, "chat", {"Text": "x" * 500}))
    assert [each.get("Text") for each in table.events()[-3:]] == [None, "sorry", "x" * 500]


def test_a_windows_line_break_counts_as_one_character(sqlite_casino):
    table = sqlite_casino.table()
    lines = ["x" * 249, "y" * 250]
    ok(post(table.players[0], table, "chat", {"Text": "\r\n".join(lines)}))
    assert table.events()[-1]["Text"] == "\n".join(lines)


def test_chat_is_rate_limited(tmp_path):
    with InProcess(tmp_path, rate_limits="on") as server:
        table = server.table()
        answers = [post(table.players[0], table, "chat", {"Text": "hi"}) for _ in range(21)]
    assert [each.status_code for each in answers[:10]] == [200] * 10
    assert 429 in [each.status_code for each in answers]


def test_a_player_who_sends_nothing_is_shown_as_away(casino):
    table = casino.table("craps", 2, turnSeconds=0)
    host, guest = table.players
    host.do("addBot")

    def away(view):
        return [each["Away"] for each in view["Players"]]

    assert away(table.view()) == [False, False, False]
    casino.skip(121)
    assert away(host.do("bet/10")) == away(host.view()) == away(table.view()) == [False, True, False]
    guest.view()
    assert away(table.view()) == [False, False, False]


def test_unlisted_and_private_tables_stay_out_of_the_lobby_and_private_ones_off_the_leaderboard(casino):
    for access, in_lobby, ranked in (("public", True, True), ("Unlisted", False, True), ("private", False, False)):
        table = casino.table("craps", 1, access=access)
        (player,) = table.players
        table.dice((3, 4))
        player.do("bet/10")
        player.do("roll")
        for order in ("newest", "active"):
            listed = ok(player.get("/tables", sort=order, limit=200))["tables"]
            assert (table.id in [each["Id"] for each in listed]) == in_lobby
        assert bool(ok(player.get("/leaderboard", player=player.id))["leaderboard"]) == ranked


def test_a_code_lets_its_holder_in_until_it_is_replaced(casino):
    host, member, watcher = (casino.player() for _ in range(3))
    table = host.create(access="private")
    path = f"/tables/{table.id}"
    code = ok(host.get(path))["Code"]
    assert len(host.do("createTable/Other", access="private")["table"]["Code"]) == len(code) == 24
    member.join(table, code=f" {code.upper()} ")
    member.do("leave")
    assert (ok(member.get(path))["Code"], ok(watcher.get(path, code=code))["Code"]) == (code, None)
    with watcher.socket() as socket, casino.http.stream("GET", f"{path}/events/stream?code={code}") as stream:
        socket.ok(Follow=table.id, Code=code)
        new_code = ok(post(host, table, "newCode"))["Code"]
        ok(post(host, table, "chat", {"Text": "secret"}))
        assert socket.push() == {"Table": table.id, "Events": [], "View": None, "Ended": "unknown_table"}
        assert b"data:" not in stream.read()
        assert socket.ask(Follow=table.id, Code=code)["Code"] == "unknown_table"
        socket.ok(Follow=table.id, Code=new_code)
    assert ok(member.get(path))["Code"] == new_code != code
    ok(post(host, table, f"kick/{member.id}"))
    assert member.refused(f"join/{table.id}", 404).code == "unknown_table"
    member.join(table, code=new_code)
    ok(post(host, table, f"kick/{member.id}", ban=True))
    assert member.refused(f"join/{table.id}", 404, code=new_code).code == "unknown_table"


def test_a_kicked_player_who_still_holds_cards_does_not_learn_the_new_code(sqlite_casino):
    host, guest = sqlite_casino.player(), sqlite_casino.player()
    table = host.create("poker", access="private")
    guest.join(table, code=host.join(table)["Code"])
    host.do("deal")
    ok(post(host, table, f"kick/{guest.id}"))
    code = ok(post(host, table, "newCode"))["Code"]
    for answer in (guest.send("refresh", after=0), guest.send(f"join/{table.id}"), guest.get(f"/tables/{table.id}")):
        assert ok(answer)["Code"] is None and code not in answer.text
