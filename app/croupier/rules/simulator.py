"""One table in memory, with seeded chance and a clock that is moved by hand: for tests and simulations."""

import hashlib
from collections.abc import Callable
from typing import Any

from croupier.rules import events
from croupier.rules.engine import TableEngine, open_table
from croupier.rules.fairness import Chance
from croupier.rules.frozen import Millis, PlayerId, RoundId
from croupier.rules.game import AnyGame, Result, Round, Viewer
from croupier.rules.moves import Move
from croupier.rules.views import base_round, table_view, timestamp


class Simulator:
    bot_delay: Millis = 1
    seed: int | str | None = None

    def __init__(self, game: AnyGame, seed: str | int = 0, **options: object) -> None:
        """`options` go by their names on the wire."""
        self.game = game
        self.now: Millis = 0
        self.balances: dict[PlayerId, int] = {}
        self.house = 0
        self.on_table = 0
        self.rounds: list[Round[Any]] = []
        self.ranked: list[Result] = []
        """The results that count on the leaderboard."""
        self.retired: dict[str, Chance] = {}
        self.told: list[tuple[Millis, events.Event]] = []
        """Every event, with its time."""
        self._secret = str(seed)
        self._rounds = 0
        self.table = open_table(game, 1, "Simulation", 1, game.options_type.model_validate(options), self)

    def secret(self) -> str:
        self._secret = hashlib.sha256(self._secret.encode()).hexdigest()
        return self._secret

    def round_id(self) -> RoundId:
        self._rounds += 1
        return self._rounds

    def run(self, steps: Callable[[TableEngine], None]) -> TableEngine:
        """One command, as the server runs it: kept whole, or refused and dropped."""
        engine = TableEngine(self.game, self.table, self.now, dict(self.balances), self)
        steps(engine)
        engine.run_clocks()
        if engine.bot_faults:
            raise engine.bot_faults[0]
        self.table, self.balances = engine.table, engine.balances
        for transfer in engine.transfers:
            self.house -= transfer.from_house
            self.on_table += transfer.to_table
        self.rounds += engine.rounds
        for amended in engine.amended:
            self.rounds[-1] = amended
        self.ranked += engine.ranked
        self.told += [(self.now, event) for event in engine.events]
        for shoe in engine.retired:
            self.retired[shoe.commitment] = shoe
        return engine

    def sit(self, player: PlayerId, balance: int = 1000, *, bot_style: str | None = None, **arguments: Any) -> None:
        """`balance` is for a player who is new to the simulation."""
        self.balances.setdefault(player, balance)
        self.run(lambda engine: engine.sit(player, f"player{player}", bot_style, **arguments))

    def leave(self, player: PlayerId) -> None:
        self.run(lambda engine: engine.leave(player))

    def move(self, player: PlayerId, action: str, /, coins: int | None = None, **arguments: Any) -> TableEngine:
        return self.run(lambda engine: engine.move(player, Move(action, coins, **arguments)))

    def script(self, *scripts: str) -> None:
        """`script("As Td 7h")` for a round's cards; `script("3 4", "6 6")` for rolls."""
        assert self.game.script, "the game has no script"
        key, rounds = self.game.script.key, [script.split() for script in scripts]
        entries = [each[0] if len(each) == 1 else each for each in rounds] if self.game.script.queued else rounds[-1]
        self.run(lambda engine: engine.script(key, entries))

    def wait(self, seconds: float) -> None:
        self.now += round(seconds * 1000)
        self.run(TableEngine.run_clocks)

    def view(self, player: PlayerId | None = None) -> Any:
        viewer = None if player is None else Viewer(player, self.balances[player])
        return table_view(self.game, self.table, viewer, 0, with_code=self.table.has_member(player))

    def events(self, reader: PlayerId | None = None, after: int = 0) -> list[Any]:
        """Those after number `after`, as a player or a spectator gets them."""
        told = enumerate(self.told[after:], after + 1)
        return [events.shown(event, seq, timestamp(at), reader) for seq, (at, event) in told]

    def round_view(self, finished: Round[Any], viewer: PlayerId | None = None) -> Any:
        base = base_round(finished.id, self.table.id, self.now, finished.results)
        shoe = self.retired.get(finished.sealed_by or "")
        return self.game.round_view(base, self.table.options, finished.record, viewer, shoe)
