"""Games that come and go, and games that cannot be loaded."""

import pytest

from croupier.errors import SetupError
from croupier.registry import installed_games
from croupier.rules import declaration
from tests.faults.tools import sql
from tests.kit import ROOT, Server, croupier, ok, refused
from tests.packages import with_games, with_roulette


def test_the_tables_of_an_uninstalled_game_wait_for_it(tmp_path, database):
    roulette = with_roulette(tmp_path)
    with Server(tmp_path, database, variables=roulette) as server:
        (ann,) = server.table("roulette").players
        table = ann.table
        ann.do("bet/10", on="red")
        spin = ann.do("spin")["RoundId"]
        staked = ann.balance()
        ann.do(f"bet/{staked}", on="black")
        server.stop()

        # As if one of its clocks were due.
        sql(database, f"UPDATE tables SET due_at = 1 WHERE id = {table.id}")
        server.variables = {}
        server.start()
        other = server.table("craps")
        assert [each["Id"] for each in ok(server.http.get("/tables"))["tables"]] == [other.id]
        assert ok(ann.get(f"/player/{ann.id}"))["player"]["Seats"] == []
        for path in (
            *(f"/tables/{table.id}{rest}" for rest in ("", "/rounds", "/stream")),
            *(f"/player/{ann.id}/{rest}" for rest in ("roulette/refresh", "roulette/leave", f"craps/join/{table.id}")),
            f"/rounds/{spin}",
        ):
            assert refused(ann.get(path), 404).code == "game_not_installed", path
        assert refused(ann.get(f"/player/{ann.id}/baccarat/refresh"), 404).code == "unknown_route"
        assert ok(ann.get(f"/player/{ann.id}/refill"))["player"]["Balance"] == 1000
        assert ann.ledger()[1]["Amount"] == -staked
        audit = croupier("audit", "--database", database)
        assert (audit.returncode, f"roulette is not installed, so the {staked} coins" in audit.stdout) == (0, True)
        server.stop()
        assert "game_not_installed" in server.log.read_text() and '"error"' not in server.log.read_text()

        server.variables = roulette
        server.start()
        assert ann.do("leave")["player"]["Balance"] == 1000 + staked
        server.audit()


HEAD = """
from croupier.plugin import *
from croupier_roulette.game import Roulette
class Mine(Roulette):
    name = "mine"
"""


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import nowhere", "No module named 'nowhere'"),
        ("Mine = 7", "subclass of croupier.plugin.Game"),
        ("from croupier.plugin import Game\nclass Mine(Game): pass", "abstract"),
        (HEAD + "    name = 'yours'", "that of its entry point"),
        (HEAD + "    class options_type(TableOptions): wheels: int", "wheels has no default"),
        (HEAD + "    @move('tip/{coins}')\n    def tip(self, table, seat, context): ...", "needs a parameter coins"),
        (HEAD + "    @move('leave')\n    def go(self, table, seat, context): ...", "cannot use the name leave"),
        (HEAD + "    @move('tip')\n    def tip(self, table, seat, context, seed: str): ...", "the name seed"),
        (HEAD + "    class options_type(TableOptions): version: int = 1", "the name version"),
        (HEAD + "    example = [(1, Move('spin'))]", "play its example: Place a bet"),
        (HEAD + "    page = 'web'", "holds an index.js"),
        (HEAD + "    page = ('croupier_roulette', 'none')", "holds an index.js"),
        (HEAD + "    view_type = BaseView", "BaseView has no Finished"),
        (HEAD + "    def view(self, *_): return {}", "RouletteView Table Field required"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_game_that_cannot_be_loaded_is_named_with_the_cause(tmp_path, monkeypatch, source, cause):
    with_games(tmp_path, mine=f"{tmp_path.name}:Mine")
    (tmp_path / f"{tmp_path.name}.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(SetupError, match=f"^the game mine .* cannot be loaded: .*{cause}"):
        installed_games.__wrapped__()


CARDS = (ROOT / "tests/plugins/cards.py").read_text()


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("craps", "two installed packages have a game called craps"),
        ("bet", "the name of a route"),
        ("view", "a name that is taken"),
    ],
)
def test_a_name_that_is_taken_stops_the_start_in_one_line(tmp_path, name, cause):
    (tmp_path / "mine.py").write_text(CARDS.replace('"cards"', f'"{name}"'))
    result = croupier("serve", "--sandbox", "--port", 0, variables=with_games(tmp_path, **{name: "mine:Cards"}))
    assert result.returncode == 1 and cause in result.stderr and len(result.stderr.splitlines()) == 1, result.stderr


def test_the_built_in_games_pass_the_checks_that_others_must():
    for game in installed_games().values():
        declaration.check(game)
