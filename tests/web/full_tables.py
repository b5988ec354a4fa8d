"""Each game in mid-play, with one seat for each of the players given. The first of them is to move."""

from itertools import zip_longest


def _seat(game, name, players, buy_ins=(), **options):
    table = players[0].create(game, name, seats=len(players), **options)
    for player, coins in zip_longest(players, buy_ins):
        player.join(table, **({"buyIn": coins} if coins else {}))
    return table


def blackjack(players):
    table = _seat("blackjack", "The Green Room", players[:5])
    table.script("8s 9d As 2c Kh 6d  8h 9c Kd 3h Qs Ts  3d 8d 8c Jh Ah 2s  Td 9s 9h 4c 7c Qd  2d 4h 2h 6s  7h")
    for player, coins in zip(table.players, (50, 25, 100, 5, 130), strict=True):
        player.do(f"bet/{coins}")
    first, second, _, fourth, _ = table.players
    first.do("split")
    first.do("stand")
    for move in ("split", "split"):
        first.do(move)
    for move in ("split", "stand", "split", "split"):
        second.do(move)
    for _ in range(4):
        fourth.do("hit")
    return table


def craps(players):
    table = _seat("craps", "The Long Rail", players[:20], betSeconds=0)
    shooter = players[0]
    table.dice((5, 6), (3, 4), (4, 2), (4, 5), (2, 2))
    for _ in range(3):
        for place, player in enumerate(table.players):
            player.do(f"bet/{10 + 5 * (place % 4)}", on="dontPass" if place % 7 == 6 else "pass")
        shooter.do("roll")
    for on in ("come", "dontCome"):
        shooter.do("bet/25", on=on)
    shooter.do("roll")
    for place, player in enumerate(table.players):
        player.do("bet/30", on="place", number=(8, 5, 6, 10)[place % 4])
        player.do("bet/5", on=("field", "horn", "anyCraps", "eleven", "big6")[place % 5])
    shooter.do("roll")
    for on, number in (("passOdds", None), ("comeOdds", 9), ("dontComeOdds", 9), ("hard", 8), ("field", None)):
        shooter.do("bet/30", on=on, **({"number": number} if number else {}))
    return table


def poker(players):
    buy_ins = (640, 410, 385, 520, 730, 295, 865, 145)
    table = _seat("poker", "Friday Night", players[:9], buy_ins, smallBlind=2, bigBlind=5, autoDealSeconds=0)
    table.script("Qs 7c 9d 4s Jc 2d 8s 5c Ah  Qc 2s 9c 4d Js 7d 6c 5d Kh  Qh Jh 4c Th 3s")
    by_id = {player.id: player for player in table.players}
    players[0].do("deal")
    preflop, flop = "raise/15 call fold call call call call fold call", "check bet/40 call raise/130 allIn call"
    for move in f"{preflop} {flop}".split():
        by_id[table.view()["ToAct"]].do(move)
    return table


OMAHA_ENDING = "allIn" + " call" * 9


def omaha(players):
    """Ten at hi-lo. After `OMAHA_ENDING` the second player has the high; the first and fifth share the low."""
    rules = {"variant": "omahaHiLo", "showdown": "muck", "straddle": True, "ante": 5, "anteBy": "bigBlind"}
    stakes = {"smallBlind": 2, "bigBlind": 5, "autoDealSeconds": 0, "timeBankSeconds": 30}
    table = _seat("poker", "Omaha Night", players[:10], [200] * 10, **rules, **stakes)
    hands = "KsKdQcJc 9c9dTcTd 3c4c8h8s Ad2dJdQd 5c6c9h9s ThTsJhJs 3h5h6hQh 4d5d6d8c Ac3s6sQs As2sKc8d"
    dealt = [hand[place : place + 2] for place in (0, 2, 4, 6) for hand in hands.split()]
    table.script(" ".join(dealt) + " Kh 7d 4s 7c 3d")
    by_id = {player.id: player for player in table.players}
    players[0].do("deal")
    for move in ("call " * 9 + "check " + "bet/100 " + "call " * 8).split():
        by_id[table.view()["ToAct"]].do(move)
    return table
