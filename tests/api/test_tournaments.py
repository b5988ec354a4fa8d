from tests.kit import ok, refused, until
from tests.tournaments import Cup, showdown


def test_two_who_bust_in_one_hand_with_equal_stacks_share_their_prizes(casino):
    cup = Cup(casino, 3, prizes="70,30")
    start = cup.host.balance() + 100
    (table,) = cup.tables()
    showdown(table, *cup.players)
    assert (cup.view()["Status"], cup.each("Place"), cup.each("Prize")) == ("Finished", [1, 2, 2], [210, 45, 45])
    assert [player.balance() - start for player in cup.players] == [110, -55, -55]
    assert [(each["Reason"], each["TournamentId"]) for each in cup.host.ledger()[:2]] == [
        ("Prize", cup.id),
        ("BuyIn", cup.id),
    ]
    assert table.view()["Status"] == "Closed"


def test_a_broken_table_tells_each_player_where_to_go(casino):
    cup = Cup(casino, 4, seats=3, prizes="100")
    broken, other = cup.tables()
    winner, loser = broken.players
    showdown(broken, winner, loser)
    assert [len(table.players) for table in cup.tables()] == [3]
    news = [(each["Type"], each["PlayerId"]) for each in broken.events()[-6:] if each["Type"] != "CashOut"]
    assert news[-3:] == [("TableChanged", winner.id), ("Left", winner.id), ("Closed", None)]
    view = winner.do("refresh", table=other.id)
    assert (view["TournamentId"], sorted(each["Stack"] for each in view["Players"])) == (cup.id, [1500, 1500, 3000])


def test_bots_play_to_the_end_once_the_last_person_has_left(casino):
    cup = Cup(casino, 1, entrants=7, seats=3, chips=60, blinds="20,40", levelSeconds=5, autoDealSeconds=1)
    for _ in range(6):
        cup.host.do("addBot", tournament=cup.id)
    cup.host.do("leave")

    def is_over():
        casino.skip(1)
        return cup.view()["Status"] == "Finished"

    until(is_over, 60)
    entrants = cup.view()["Entrants"]
    assert (sum(each["Prize"] for each in entrants), entrants[0]["Place"], entrants[0]["Chips"]) == (700, 1, 420)


def test_a_private_tournament_is_unknown_to_outsiders(casino):
    cup = Cup(casino, 2, access="private")
    (table,) = cup.tables()
    assert refused(casino.http.get(f"/tournaments/{cup.id}"), 404).code == "unknown_tournament"
    assert refused(casino.http.get(f"/tables/{table.id}"), 404).code == "unknown_table"
    assert ok(casino.http.get(f"/tournaments/{cup.id}", params={"code": cup.code}))["tournament"]["Code"] is None
    assert cup.id not in [each["Id"] for each in ok(casino.http.get("/tournaments"))["tournaments"]]
    assert [each["Id"] for each in ok(cup.host.get("/tournaments", mine=True))["tournaments"]] == [cup.id]
