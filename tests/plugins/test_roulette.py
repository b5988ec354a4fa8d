"""The example game: its rules in memory, and what it gets from a server."""

import ast
import json
import re
from collections import Counter

import jsonschema_rs
import pytest
from hypothesis import settings
from hypothesis import strategies as st

from croupier import plugin
from croupier.plugin import Move
from croupier_roulette import wheel
from croupier_roulette.game import Roulette
from tests.kit import ROOT, Server, croupier, ok, refused, until
from tests.packages import ROULETTE, with_roulette
from tests.plugins.picture import RoulettePicture
from tests.rules.machine import SETTINGS, TableMachine
from tests.rules.offers import listed

GAME = Roulette()


def test_it_imports_only_what_the_manual_calls_public():
    manual = set(re.findall(r"\w+", " ".join(re.findall(r"(?<!`)`[^`\n]+`", (ROOT / "docs/games.md").read_text()))))
    assert set(plugin.__all__) <= manual
    imports = [
        node
        for path in ROULETTE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Import | ast.ImportFrom) and re.search(r"\bcroupier\b", ast.unparse(node))
    ]
    assert {getattr(node, "module", None) for node in imports} == {"croupier.plugin"}
    assert {alias.name for node in imports for alias in node.names} <= set(plugin.__all__)


def test_the_layout_has_each_bet_once_and_each_loses_one_coin_in_37():
    bets = [(on, number) for on, numbers in wheel.COVERS.items() for number in numbers]
    assert len({frozenset(wheel.COVERS[on][number]) for on, number in bets}) == len(bets)
    sizes = Counter(len(wheel.COVERS[on][number]) for on, number in bets)
    assert sizes == {1: 37, 2: 60, 3: 14, 4: 23, 6: 11, 12: 6, 18: 6}
    assert {sum(wheel.net_win(on, number, 1, pocket) for pocket in range(37)) for on, number in bets} == {-1}


@pytest.mark.parametrize(
    ("on", "number", "pocket", "win"),
    [
        ("red", None, 19, 10),
        ("black", None, 0, -10),
        ("even", None, 0, -10),
        ("straight", 0, 0, 350),
        ("splitDown", 33, 36, 170),
        ("corner", 32, 36, 80),
        ("sixLine", 31, 36, 50),
        ("column", 2, 35, 20),
        ("dozen", 2, 25, -10),
    ],
)
def test_payouts(on, number, pocket, win):
    table = plugin.Simulator(GAME)
    table.sit(1)
    table.script(str(pocket))
    table.move(1, "bet", 10, on=on, number=number)
    table.move(1, "spin")
    assert table.balances[1] == 1000 + win


class RouletteMachine(TableMachine):
    game = GAME
    picture = RoulettePicture
    options = st.fixed_dictionaries({"minBet": st.sampled_from([1, 5]), "maxBet": st.sampled_from([20, 10_000])})
    any_move = st.just(Move("spin")) | st.builds(
        Move,
        st.just("bet"),
        st.integers(1, 50),
        on=st.sampled_from(list(wheel.COVERS)),
        number=st.none() | st.integers(0, 4),
    )

    def moves_of(self, action):
        return [listed(action, coins, (action.get("Numbers") or [None])[0]) for coins in {action["Min"], action["Max"]}]

    def is_listed(self, move, actions):
        on, number = move.arguments.get("on"), move.arguments.get("number")
        alike = [each for each in actions if each.get("On") == on and number in (each.get("Numbers") or [None])]
        return super().is_listed(move, alike)


TestRoulette = RouletteMachine.TestCase
TestRoulette.settings = settings(SETTINGS, max_examples=8, stateful_step_count=30)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("roulette")
    with Server(folder, sandbox=True, variables=with_roulette(folder)) as server:
        yield server
        server.audit()


def test_a_spin_is_in_the_ledger_the_history_and_the_leaderboard(server):
    ann, bob = server.table("roulette", players=2).players
    ok(server.http.post(f"/sandbox/tables/{ann.table.id}/script", json={"pockets": [17]}))
    assert ann.refused("spin").code == "no_bet"
    ann.do("BET/10.0", ON="Straight", number=17)
    bob.do("bet/20", on="red")
    assert [player["WinMoney"] for player in ann.do("spin")["Players"]] == [350, -20]
    assert [entry["Amount"] for entry in ann.ledger()] == [360, -10, 1000]
    assert ann.table.rounds()[0]["Pocket"] == 17
    leaders = ok(server.http.get("/leaderboard?game=roulette"))["leaderboard"]
    assert {leader["Id"]: leader["WinMoney"] for leader in leaders}.items() >= {ann.id: 350, bob.id: -20}.items()


def test_bad_input_is_refused_by_name(server):
    (ann,) = server.table("roulette").players
    assert ann.refused("bet/10").sentence == "on is required"
    assert ann.refused("bet/10", on="straight", number=37).sentence == "number must be at most 36"
    assert ann.refused("bet/10", on="red", number=1).code == "bad_number"
    assert "minBet" in ann.refused("createTable/x", minBet=50, maxBet=10).sentence
    assert "takes seats, turnSeconds, access, minBet, maxBet" in ann.refused("createTable/x", decks=1).sentence
    script = f"/sandbox/tables/{ann.table.id}/script"
    assert "takes Pockets" in refused(server.http.post(script, json={"Dice": [[1, 2]]})).sentence
    assert "Pockets[0]" in refused(server.http.post(script, json={"Pockets": [37]})).sentence
    assert ann.balance() == 1000


def test_a_spin_verifies_and_a_changed_one_does_not(server, tmp_path):
    (ann,) = server.table("roulette").players
    ann.do("addBot")
    commitment = ann.do("bet/10", on="odd", seed="mine")["Fairness"]["Commitment"]
    until(lambda: len(ann.view()["Bets"]) == 2)
    url = f"{server.url}/v1/rounds/{ann.do('spin')['RoundId']}"
    assert '"mine"' in croupier("verify", url, "--commitment", commitment, variables=server.variables).stdout
    assert "roulette, is not installed" in croupier("verify", url).stderr
    (shown,) = ann.table.rounds()
    shown["Results"][0]["WinMoney"] += 1
    (tmp_path / "round.json").write_text(json.dumps(shown))
    assert "'payouts'" in croupier("verify", tmp_path / "round.json", variables=server.variables).stderr


def test_its_answers_fit_the_openapi_document(server):
    document = server.http.get(f"{server.url}/openapi.json").json()
    (ann,) = server.table("roulette").players
    ann.do("bet/1", on="red")
    spin = ann.do("spin")["RoundId"]
    for template, path in {
        "/player/{playerid}/roulette/refresh": ann.path("refresh"),
        "/player/{playerid}": f"/player/{ann.id}",
        "/tables/{tableid}": f"/tables/{ann.table.id}",
        "/rounds/{roundid}": f"/rounds/{spin}",
        "/tables": "/tables?game=roulette",
        "/games": "/games",
    }.items():
        schema = document["paths"][f"/v1{template}"]["get"]["responses"]["200"]["content"]["application/json"]["schema"]
        answer = ann.get(path)
        assert "roulette" in answer.text
        jsonschema_rs.validate(schema | {"components": document["components"]}, answer.json())
    for name, example in document["components"]["examples"].items():
        jsonschema_rs.validate({"$ref": f"#/components/schemas/{name}", **document}, example["value"])
