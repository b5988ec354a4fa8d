"""The proof as a real server gives it."""

import json
import re
from contextlib import contextmanager
from itertools import islice

import pytest
from typer.testing import CliRunner

from croupier.cli import cli
from croupier.registry import installed_games
from tests.kit import croupier, ok
from tests.proof import second_verifier as second
from tests.proof.kit import SEEDS, agreed_step, changed

OPTIONS = {"blackjack": {}, "craps": {"betSeconds": 0}, "poker": {"autoDealSeconds": 0}}
QUIET_MOVES = ("stand", "roll", "check", "call")


def sit(casino, game, **options):
    table = casino.table(game, players=2 if game == "poker" else 1, **OPTIONS[game], **options)
    return table, table.players[0]


def commitment(table):
    return table.view()["Fairness"]["Commitment"]


def start(table, **query):
    """The action that deals, or in craps the bet that the roll needs."""
    player = table.players[0]
    if table.game == "craps":
        player.do("bet/10", on="field" if table.view()["Point"] else "pass", **query)
    else:
        player.do("deal" if table.game == "poker" else "bet/10", **query)


def finish(table):
    """Plays to the end of the round, and gives it as a spectator gets it."""
    if table.game == "craps":
        table.players[0].do("roll")
    while table.game != "craps" and not table.view()["Finished"]:
        player, action = next((p, action) for p in table.players for action in p.actions() if action in QUIET_MOVES)
        player.do(action)
    return fetch(table, table.view()["RoundId"])


def play(table, **query):
    start(table, **query)
    return finish(table)


def fetch(table, round_id):
    return ok(table.server.http.get(f"/rounds/{round_id}"))["round"]


def seeds_of(shown):
    return [(seed["PlayerId"], seed["Seed"]) for seed in shown["Proof"]["PlayerSeeds"]]


@contextmanager
def overheard(casino):
    """The headers and body of every answer meanwhile."""
    heard = []
    casino.http.event_hooks["response"].append(lambda answer: heard.append(f"{answer.headers} {answer.read()}"))
    try:
        yield heard
    finally:
        casino.http.event_hooks["response"].pop()


def look_everywhere(table):
    for player in table.players:
        for path in (player.path("refresh"), f"/player/{player.id}", f"/player/{player.id}/ledger"):
            ok(player.get(path))
        for path in ("/tables", f"/tables/{table.id}", f"/tables/{table.id}/rounds"):
            ok(player.get(path))
        player.get(f"/rounds/{table.view()['RoundId']}")
        player.get(f"/rounds/{table.view()['RoundId']}/phh")


def hashes_in(texts):
    return set(re.findall("[0-9a-f]{64}", " ".join(texts)))


@pytest.mark.parametrize("game", installed_games())
def test_each_round_has_the_commitment_seen_before_it_and_the_seed_as_sent(casino, game):
    table, player = sit(casino, game)
    seeds, seen = SEEDS if game == "craps" else SEEDS[3:5], set()
    for seed in seeds:
        before = commitment(table)
        shown = play(table, seed=seed)
        assert seeds_of(shown) == [(player.id, seed)]
        assert agreed_step(shown, before) is None
        seen.add(before)
    assert len(seen) == len(seeds)
    assert seeds_of(play(table)) == []


@pytest.mark.parametrize("game", installed_games())
def test_a_seed_changes_the_deal_and_leaves_the_commitment(sqlite_casino, game):
    table, _ = sit(sqlite_casino, game)
    dealt, unseeded = [], []
    # Eight rolls, since another key throws the same dice one time in 36.
    for _ in range(8 if game == "craps" else 1):
        before = commitment(table)
        shown = play(table, seed="mine")
        assert agreed_step(shown, before) is None
        key = second.mix(shown["Proof"].get("ServerSeed", before), [])
        if game == "craps":
            dealt += shown["Dice"]
            unseeded += second.dice(key)
        elif game == "poker":
            dealt += [opening["Position"] for opening in shown["Proof"]["Openings"]]
            unseeded += second.positions(key)[:9]
        else:
            dealt += shown["Cards"]
            unseeded += map(second.face, islice(second.cards(key, 6, 0), len(dealt)))
    assert len(dealt) == len(unseeded)
    assert dealt != unseeded


def test_any_action_brings_a_seed_and_the_last_one_counts(casino):
    creator, joiner, rejoiner, leaver, shooter, bettor = players = [casino.player() for _ in range(6)]
    table = creator.create("craps", betSeconds=0, seed="createTable")
    for player in (shooter, rejoiner, leaver, bettor):
        player.join(table, seed="replaced")
    joiner.join(table, seed="join")
    rejoiner.join(table, seed="join again")
    leaver.do("leave", seed="leave")
    bettor.do("bet/10", seed="bet")
    bettor.refused("roll", seed="refused")
    bettor.refused("bet/10", 409, seed="stale", version=1)
    shooter.do("bet/10", seed="replaced")
    shown = fetch(table, shooter.do("roll", seed="roll")["RoundId"])
    sent = ["createTable", "join", "join again", "leave", "roll", "bet"]
    assert seeds_of(shown) == [(player.id, seed) for player, seed in zip(players, sent, strict=True)]
    assert agreed_step(shown) is None


@pytest.mark.parametrize(("game", "move"), [("blackjack", "stand"), ("poker", "fold")])
def test_a_seed_sent_after_the_deal_counts_for_the_next_one(sqlite_casino, game, move):
    table, player = sit(sqlite_casino, game)
    start(table)
    promised = commitment(table)
    player.do(move, seed="late")
    assert seeds_of(finish(table)) == []
    shown = play(table)
    assert seeds_of(shown) == [(player.id, "late")]
    assert agreed_step(shown, promised) is None


@pytest.mark.parametrize("ending", ["cut", "leave"])
def test_a_shoes_seed_is_in_no_answer_until_it_is_retired(casino, ending):
    table, player = sit(casino, "blackjack", decks=2, penetration=0.5)
    promised = commitment(table)
    with overheard(casino) as heard:
        first = play(table, seed="for this shoe")
        play(table, seed="for the next shoe")
        look_everywhere(table)
        assert table.view()["Shoe"]["Commitment"] == promised != commitment(table)
        assert agreed_step(fetch(table, first["Id"]), promised) == "reveal"
    while ending == "cut" and table.view()["Shoe"]:
        play(table)
    if ending == "leave":
        player.do("leave")

    rounds = table.rounds()[::-1]
    assert all(agreed_step(shown, promised) is None for shown in rounds)
    second.verify_shoe(rounds)
    assert seeds_of(rounds[-1]) == [(player.id, "for this shoe")]
    assert promised in hashes_in(heard)
    assert not {rounds[0]["Proof"]["ServerSeed"], rounds[0]["Proof"]["Key"]} & hashes_in(heard)


@pytest.mark.parametrize("game", installed_games())
def test_no_answer_or_log_holds_a_seed_that_is_still_in_use(sqlite_casino, game):
    table, player = sit(sqlite_casino, game)
    with overheard(sqlite_casino) as heard:
        # A natural would end a blackjack round at its deal.
        while not heard or (game == "blackjack" and table.view()["Finished"]):
            play(table)
            heard.clear()
            promised = commitment(table)
            look_everywhere(table)
            start(table)
        look_everywhere(table)
    with player.stream() as views:
        heard.append(json.dumps(next(views)))
    proof = finish(table)["Proof"]
    assert promised in hashes_in(heard)
    if game == "poker":
        # Its secret is never shown, so each hash that was is tried as the secret, from after the hand too.
        with overheard(sqlite_casino) as later:
            look_everywhere(table)
        opening = proof["Openings"][0]
        for secret in hashes_in([*heard, *later, sqlite_casino.log.read_text()]):
            assert not second.digest("croupier/1/salt", secret, opening["Position"]).startswith(opening["Salt"])
    else:
        assert not {proof["ServerSeed"], proof["Key"]} & hashes_in([*heard, sqlite_casino.log.read_text()])


@pytest.mark.parametrize(("game", "drawn"), [("blackjack", "Cards"), ("poker", "Board")])
def test_two_new_tables_deal_different_cards_from_the_same_seed(sqlite_casino, game, drawn):
    table, player = sit(sqlite_casino, game)
    first = play(table, seed="same")
    other = player.create(game, **OPTIONS[game])
    for each in table.players:
        each.join(other)
    again = play(other, seed="same")
    assert seeds_of(first) == seeds_of(again)
    assert first["Proof"]["Commitment"] != again["Proof"]["Commitment"]
    assert first[drawn] != again[drawn]


@pytest.mark.parametrize("game", installed_games())
def test_a_scripted_round_never_verifies_and_the_next_one_does(sqlite_casino, game):
    table, _ = sit(sqlite_casino, game)
    if game == "craps":
        table.dice((3, 4))
    else:
        table.script("Th 9s 7d 9c")
    promised = commitment(table)
    assert agreed_step(play(table), promised) == "scripted"
    assert agreed_step(play(table)) is None


def command(*arguments):
    return CliRunner().invoke(cli, ["verify", *map(str, arguments)], catch_exceptions=False)


def failure(result, status):
    assert (result.exit_code, result.stdout) == (status, "")
    [line] = result.stderr.splitlines()
    return line


def test_the_command_verifies_a_url_and_names_the_seeds_as_text(sqlite_casino):
    table, player = sit(sqlite_casino, "blackjack")
    promised = commitment(table)
    round_id = play(table, seed="né\x1b[2J\x9b")["Id"]
    url = f"{sqlite_casino.url}/v1/rounds/{round_id}"
    result = croupier("verify", url, "--commitment", promised)
    assert result.returncode == 0, result.stderr
    assert result.stdout.endswith(
        f'Player {player.id}\'s seed is "né\\u001b[2J\\x9b".\nRound {round_id} is verified.\n'
    )
    assert "at the step 'commitment'" in failure(command(url, "--commitment", commitment(table)), 1)
    assert "There is no finished round" in failure(command(f"{url}000000"), 2)


def test_the_command_verifies_a_file_and_names_the_step_that_fails(sqlite_casino, tmp_path):
    table, player = sit(sqlite_casino, "poker")
    promised, file = commitment(table), tmp_path / "round.json"
    answer = player.get(f"/rounds/{play(table)['Id']}")
    file.write_bytes(answer.content)
    assert command(file, "--commitment", promised).exit_code == 0
    assert "at the step 'commitment'" in failure(command(file, "--commitment", commitment(table)), 1)
    file.write_text(json.dumps(changed(answer.json(), ("data", "round", "Proof", "Openings", 0, "Salt"), "0" * 32)))
    assert "at the step 'openings'" in failure(command(file), 1)


def test_the_command_explains_a_file_that_is_missing_or_no_round(tmp_path):
    file = tmp_path / "notes.txt"
    assert "cannot read" in failure(command(file), 2)
    file.write_text("I won!")
    assert "notes.txt is not a round: it is not JSON" in failure(command(file), 2)
