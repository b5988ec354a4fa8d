"""Tournaments on a real server, in a few lines: `cup = Cup(casino, 3, prizes="70,30")`."""

from tests.kit import Table, ok

OPTIONS = {"autoDealSeconds": 0, "levelSeconds": 3600, "turnSeconds": 0}


class Cup:
    """So many new people enter; the first is its host. By default they fill it, which starts it."""

    def __init__(self, server, people, **options):
        self.server, self.players = server, [server.player() for _ in range(people)]
        self.host = self.players[0]
        for player in self.players:
            player.game = "poker"
        created = self.host.do("createTournament/Friday", **(OPTIONS | {"entrants": people} | options))["tournament"]
        self.id, self.code = created["Id"], created["Code"]
        for player in self.players:
            player.do(f"enter/{self.id}", **({"code": self.code} if self.code else {}))

    def view(self):
        return ok(self.host.get(f"/tournaments/{self.id}"))["tournament"]

    def each(self, key):
        """In the order of `players`."""
        entrants = {entrant["Id"]: entrant for entrant in self.view()["Entrants"]}
        return [entrants[player.id][key] for player in self.players]

    def tables(self):
        """Each with its people, in seat order."""
        tables = [Table(self.server, "poker", table_id) for table_id in self.view()["TableIds"]]
        people = {player.id: player for player in self.players}
        for table in tables:
            seated = ok(self.host.get(f"/tables/{table.id}"))["Players"]
            table.players = [people[each["Id"]] for each in seated if each["Id"] in people]
        return tables


def showdown(table, winner, *losers):
    """One hand, in which these go all-in and the rest fold. It needs a table of people only, and no dead button."""
    view = table.players[0].do("refresh", table=table.id)
    people = {player.id: player for player in table.players}
    seats = [player["Seat"] for player in view["Players"]]
    button = _next_button(view, seats)
    order = [player["Id"] for player in sorted(view["Players"], key=lambda each: (each["Seat"] - button - 1) % 10)]
    spare = iter(rank + suit for rank in "23456" for suit in "cdhs")
    holes = [("As", "Ah") if player == winner.id else (next(spare), next(spare)) for player in order]
    table.script(" ".join([*(hole[lap] for lap in (0, 1) for hole in holes), "Ad Ac Kd Qc 9h"]))
    view = winner.do("deal", table=table.id)
    while view["ToAct"]:
        mover = people[view["ToAct"]]
        listed = [action["Action"] for action in mover.do("refresh", table=table.id)["You"]["Actions"]]
        stay = "allIn" if "allIn" in listed else "call"
        view = mover.do(stay if mover in (winner, *losers) else "fold", table=table.id)
    return view


def _next_button(view, seats):
    if view["BigBlindSeat"] is None:
        return seats[0]
    if len(seats) > 2:
        return view["SmallBlindSeat"]
    return max(seats, key=lambda seat: (seat - view["BigBlindSeat"] - 1) % 10)
