"""The ledger, refills and the leaderboard."""

from croupier.storage import ledger
from tests.kit import InProcess, ok, until

WIN, LOSS = "Th 9d Kh Tc", "Th 9d 8h Tc"


def play(player, cards, coins):
    player.table.script(cards)
    player.do(f"bet/{coins}")
    player.do("stand")
    return player.view()["RoundId"]


def test_the_ledger_names_each_round_and_sums_to_the_balance(casino):
    table = casino.table()
    (player,) = table.players
    won, lost = play(player, WIN, 10), play(player, LOSS, 30)
    entries = player.ledger()
    assert [(each["Amount"], each["Reason"], each["TableId"], each["RoundId"]) for each in entries] == [
        (-30, "Bet", table.id, lost),
        (20, "Payout", table.id, won),
        (-10, "Bet", table.id, won),
        (1000, "Welcome", None, None),
    ]
    assert player.balance() == 980
    assert player.ledger(limit=2, before=entries[0]["Id"]) == entries[1:3]
    assert [each["Id"] for each in table.rounds()] == [lost, won]
    assert [each["Id"] for each in table.rounds(before=lost)] == [won]


def test_one_refill_an_hour(casino):
    player = casino.player()
    assert player.refused("refill").code == "refill_not_needed"
    player.set_balance(0)
    assert player.do("refill")["player"]["Balance"] == 1000
    player.set_balance(5)
    casino.skip(3500)
    assert player.refused("refill").code == "refill_too_soon"
    casino.skip(101)
    player.do("refill")
    assert [entry["Amount"] for entry in player.ledger()] == [995, -995, 1000, -1000, 1000]


def test_no_refill_with_a_stack_on_a_table(casino):
    (player,) = casino.table("poker").players
    player.game = "blackjack"
    assert player.refused("refill").code == "coins_on_table"


def test_no_refill_until_a_stake_left_behind_is_settled(casino):
    table = casino.table(players=2)
    leaver, stayer = table.players
    table.script("Th Td 9d 8h 9s Tc")
    leaver.do("bet/500")
    stayer.do("bet/10")
    leaver.do("leave")
    assert leaver.refused("refill").code == "coins_on_table"
    stayer.do("stand")
    assert leaver.do("refill")["player"]["Balance"] == 1000


def test_the_leaderboard_counts_default_rules_without_bots(tmp_path, database):
    with InProcess(tmp_path, database, sandbox=True) as casino:
        (loser,), (winner,) = casino.table().players, casino.table(turnSeconds=0).players
        play(loser, LOSS, 30)
        play(winner, WIN, 10)
        play(casino.table(decks=1).players[0], WIN, 500)
        with_bot = casino.table().players[0]
        with_bot.do("addBot")
        with_bot.do("bet/10")
        casino.skip(1)
        with_bot.do("leave")
        # The bot plays its hand out a move at a time.
        assert len(until(with_bot.table.rounds)) == 1
        loser.join(loser.create("craps"))
        loser.table.dice((3, 4))
        loser.do("bet/100")
        loser.do("roll")

        def board(**query):
            leaders = ok(casino.http.get("/leaderboard", params=query))["leaderboard"]
            return [(each["Rank"], each["Username"], each["WinMoney"], each["Rounds"]) for each in leaders]

        assert board() == [(1, loser.username, 70, 2), (2, winner.username, 10, 1)]
        assert board(game="blackjack") == [(1, winner.username, 10, 1), (2, loser.username, -30, 1)]
        assert board(before=loser.id) == board()[1:]
        assert board(game="poker") == []


def test_a_ledger_page_and_its_balance_are_from_one_moment(tmp_path, database, monkeypatch):
    def bet_first(*arguments):
        monkeypatch.undo()
        player.do("bet/10")
        return ledger.page(*arguments)

    def statement():
        page = ok(player.get(f"/player/{player.id}/ledger"))
        return page["balance"], [entry["Amount"] for entry in page["entries"]]

    with InProcess(tmp_path, database) as server:
        (player,) = server.table("craps").players
        monkeypatch.setattr(ledger, "page", bet_first)
        assert [statement(), statement()] == [(1000, [1000]), (990, [-10, 1000])]
