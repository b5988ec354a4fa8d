"""`join?also=true`, and `?table=` to pick a seat."""

from concurrent.futures import ThreadPoolExecutor

from tests.kit import events, ok


def seats(player):
    return [seat["TableId"] for seat in ok(player.get(f"/player/{player.id}"))["player"]["Seats"]]


def seated_at(casino, count, game="craps"):
    ann = casino.player()
    tables = [ann.create(game) for _ in range(count)]
    for table in tables:
        ann.join(table, also=True)
    return ann, *(table.id for table in tables)


def test_a_table_picks_the_seat_and_the_last_taken_is_the_default(casino):
    ann, first, second = seated_at(casino, 2)
    assert seats(ann) == [first, second]
    assert ann.do("bet/10")["Table"]["Id"] == ann.view()["Table"]["Id"] == second
    assert ann.do("bet/20", table=first)["Table"]["Id"] == first
    views = [ann.do("refresh", table=table) for table in (first, second)]
    assert [(view["Players"][0]["Bet"], view["You"]["Balance"]) for view in views] == [(20, 970), (10, 970)]
    with events(casino, ann.path(f"stream?table={first}"), ann.headers) as stream:
        assert next(stream) == views[0]
    ann.do("leave")
    assert seats(ann) == [first] and ann.view()["Table"]["Id"] == first


def test_a_table_with_no_seat_is_refused_on_every_route(casino):
    ann, own = seated_at(casino, 1)
    elsewhere, other_game = casino.table("craps").id, ann.create("blackjack")
    ann.join(other_game)
    ann.game = "craps"
    for table in (elsewhere, other_game.id, 10**9):
        for action in ("refresh", "stream", "bet/10", "leave", f"join/{elsewhere}"):
            refusal = ann.refused(action, table=table)
            assert (refusal.code, str(table) in refusal.sentence) == ("no_seat", True)
    assert seats(ann) == [other_game.id, own] and ann.balance() == 1000


def test_a_plain_join_moves_one_seat(casino):
    ann, first, second, third = seated_at(casino, 3)
    fourth, fifth = ann.create("craps").id, ann.create("craps").id
    ann.do(f"join/{fourth}")
    assert seats(ann) == [first, second, fourth] and third not in seats(ann)
    ann.do(f"join/{fifth}", table=first)
    assert seats(ann) == [second, fourth, fifth]
    ann.do(f"join/{second}")
    assert seats(ann) == [fourth, fifth, second]


def test_eight_seats_are_the_most(sqlite_casino):
    ann, *held = seated_at(sqlite_casino, 8)
    ninth = ann.create("craps").id
    assert ann.refused(f"join/{ninth}", also=True).code == "too_many_seats"
    ann.do(f"join/{held[-1]}", also=True)
    ann.do(f"join/{ninth}")
    assert seats(ann) == [*held[:-1], ninth]


def test_one_balance_is_never_staked_twice_and_any_stake_blocks_a_refill(casino):
    ann, *held = seated_at(casino, 4)
    ann.set_balance(25)
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda table: ann.send("bet/10", table=table), held[:3]))
    assert sorted(answer.status_code for answer in answers) == [200, 200, 400]
    assert ann.balance() == 5
    assert ann.get(f"/player/{ann.id}/refill").headers["X-Error-Code"] == "coins_on_table"
