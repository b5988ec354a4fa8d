"""`serve --sandbox --seed`: the same requests get the same cards and dice, which are those of a simulation."""

import sys
from contextlib import ExitStack

import pytest

import croupier as package
from tests.kit import InProcess, Server, croupier, ok, until

ROUNDS = 12


@pytest.fixture
def sandbox(tmp_path):
    with ExitStack() as stack:

        def start(name, **settings):
            (tmp_path / name).mkdir()
            return stack.enter_context(InProcess(tmp_path / name, sandbox=True, **{"seed": 7} | settings))

        yield start


def open_moves(view):
    return [action["Action"] for action in view["You"]["Actions"]]


def blackjack(view):
    if "bet" in open_moves(view):
        return "bet", 10
    points = next(each["CardValue"] for each in view["Players"] if each["Id"] == view["You"]["Id"])
    return ("double" if points == 11 and "double" in open_moves(view) else "hit" if points < 17 else "stand",)


def craps(view):
    return ("roll",) if "roll" in open_moves(view) else ("bet", 10)


def poker(view):
    return ("bet", 6) if view["Phase"] == "Turn" and not view["CurrentBet"] else ("call",)


def dealt(view):
    """What a view shows of the cards, the dice and the last result."""
    last = view["You"]["LastResult"]
    shown = [view.get(key) for key in ("Board", "Button", "Pot", "Dealer", "Shoe", "Rolls", "Point")]
    return view["You"]["Id"], last and last["WinMoney"], shown, [each.get("Cards") for each in view["Players"]]


@pytest.mark.parametrize(
    ("bot", "players", "options"),
    [
        (blackjack, 1, {}),
        (blackjack, 2, {"decks": 1, "penetration": 0.5}),
        (craps, 1, {}),
        (poker, 2, {"autoDealSeconds": 0}),
        (poker, 3, {"autoDealSeconds": 0}),
    ],
)
def test_the_first_table_deals_and_pays_as_a_simulation_does(sandbox, bot, players, options):
    game, script = bot.__name__, []

    def recorded(view):
        script.append((dealt(view), bot(view)))
        return bot(view)

    result = package.simulate(game, [recorded] * players, ROUNDS, 7, **options)
    table = sandbox("server").table(game, players, **options)
    for seen, move in script:
        player = table.players[seen[0] - 1]
        if game == "poker" and player.view()["ToAct"] is None:
            player.do("deal")
        assert dealt(player.view()) == seen
        player.do("/".join(map(str, move)))

    rounds = table.rounds()
    assert len(rounds) == ROUNDS
    assert all(each["Scripted"] for each in rounds)
    if game == "poker":
        assert all(each["Proof"]["Openings"] == [] for each in rounds), "an opening could be a rival's hidden card"
    if game != "craps":
        won = sum(each["WinMoney"] for one in rounds for each in one["Results"] if each["Id"] == 1)
        assert result["Bots"][0]["Mean"] == pytest.approx(100 * won / ROUNDS / (2 if game == "poker" else 10), abs=1e-3)


@pytest.mark.parametrize(("game", "opening"), [("blackjack", "bet/10"), ("poker", "deal")])
def test_cards_do_not_depend_on_pace_refusals_retries_or_other_tables(sandbox, game, opening):
    def play(server, *, disturbed):
        table = server.table(game, **({"autoDealSeconds": 0} if game == "poker" else {"penetration": 0.5}))
        me, other = table.players[0], server.table("craps").players[0]
        me.do("addBot")
        me.do("addBot")
        for number in range(5):
            key = {"Idempotency-Key": f"round-{number}"}
            own_seed = {"seed": "any text"} if disturbed else {}
            me.do(opening, key, **own_seed)
            if disturbed:
                me.do(opening, key, **own_seed)
                me.refused("bet/999999999")
                other.send("bet/1")
                other.do("roll")
                until(lambda: {"stand", "fold", "bet", "deal"} & {*open_moves(me.view())})
            # With slow bots these come long before the bots' moves are due.
            for move in ("hit", "stand") if game == "blackjack" else ("call", "fold"):
                me.send(move)
            me.do(f"join/{table.id}")
        return [
            (each.get("Cards"), each.get("Board"), each["Moves"], [result["WinMoney"] for result in each["Results"]])
            for each in table.rounds()
        ]

    slow = play(sandbox("slow", bot_seconds=10), disturbed=False)
    assert len(slow) == 5
    assert play(sandbox("quick", bot_seconds=0.001, seed=" 007"), disturbed=True) == slow
    assert play(sandbox("other", bot_seconds=10, seed="another"), disturbed=False) != slow


def test_the_flag_seeds_a_real_server_and_is_refused_without_the_sandbox(tmp_path):
    rolls = []
    package.simulate("craps", [lambda view: rolls.append(view["Dice"]) or craps(view)], 2, "demo")
    command = [sys.executable, "-m", "croupier", "serve", "--sandbox", "--seed", "demo"]
    with Server(tmp_path, command=command, sandbox=True) as server:
        player = server.table("craps").players[0]
        player.do("bet/10")
        assert player.do("roll")["Dice"] == rolls[-1]

    for refused, source in ((croupier("serve", "--seed", "7"), "--seed"), (croupier("serve", seed=7), "CROUPIER_SEED")):
        assert refused.returncode == 2
        assert f"{source} cannot be '7': a seed gives every card away, so it needs --sandbox" in refused.stderr


def test_a_sandbox_without_a_seed_keeps_real_secrets(sqlite_casino):
    player = sqlite_casino.table("craps").players[0]
    player.do("bet/10")
    shown = ok(player.get(f"/rounds/{player.do('roll', seed='mine')['RoundId']}"))["round"]
    assert not shown["Scripted"]
    assert shown["Proof"]["PlayerSeeds"] == [{"PlayerId": player.id, "Seed": "mine"}]
