"""The verify button, against real rounds and tampered ones."""

import copy

import pytest
from playwright.sync_api import expect

from croupier.rules import fairness
from croupier.rules.games.poker.variants import VARIANTS
from tests.kit import ok, until
from tests.web.visitor import LAN_HOST

GAMES = ["blackjack", "craps", "poker"]
VERIFY_ALL = """async (cases) => {
  const { verifyRound } = await import("/static/js/proof/verify.js");
  const verdicts = await Promise.all(cases.map(([round, previous]) => verifyRound(round, { previous })));
  return verdicts.map(({ result, steps }) => (result === "failed" ? steps.at(-1).step : result));
}"""


def open_table(casino, game, **options):
    return casino.table(game, **({"players": 2, "autoDealSeconds": 0} if game == "poker" else {}) | options)


def play(table):
    """One round. Blackjack hands split when they can and hit until they end; poker goes to a showdown."""
    first, last_round = table.players[0], table.view()["RoundId"]
    if table.game == "craps":
        first.do("bet/1", on="put" if table.view()["Point"] else "pass", seed="šéed 🎲")
        first.do("roll")
    elif table.game == "poker":
        first.do("deal", seed="šéed 🂡")
    else:
        for player in table.players:
            player.do("bet/1")
    while moves := [
        (player, move)
        for player in table.players
        for move in player.actions()
        if move in ("split", "hit", "check", "call")
    ]:
        player, move = max(moves, key=lambda each: each[1])
        player.do(move)
    (latest,) = table.rounds(limit=1)
    assert latest["Id"] != last_round
    return latest


def verdicts(browser, rounds, previous=None):
    return browser.page.evaluate(VERIFY_ALL, list(zip(rounds, previous or [None] * len(rounds), strict=True)))


def altered(original, path):
    """A copy with the value at a path, such as `Dice/0`, changed to another of its kind."""
    changed = holder = copy.deepcopy(original)
    *steps, last = [int(step) if step.isdigit() else step for step in path.split("/")]
    for step in steps:
        holder = holder[step]
    value = holder[last]
    if isinstance(value, dict):
        holder[last] = value | {"Symbol": "Club" if value["Symbol"] == "Spade" else "Spade"}
    else:
        holder[last] = value + 1 if isinstance(value, int) else ("3" if value[0] == "2" else "2") + value[1:]
    return changed


def serve_instead(browser, forged):
    body = {"status": "ok", "data": {"round": forged}, "error": None}
    browser.page.route(f"**/v1/rounds/{forged['Id']}", lambda route: route.fulfill(json=body))


@pytest.mark.parametrize("game", GAMES)
def test_a_watched_round_verifies_and_another_tables_proof_does_not(casino, visit, game):
    table = open_table(casino, game)
    play(table)
    browser = visit(f"tables/{table.id}", table.players[-1])
    until(browser.seeds_accepted)
    watched = play(table)

    browser.go(f"tables/{table.id}/history").page.reload()
    verdict = browser.verify()
    assert "Verified in this browser" in verdict
    assert "The commitment is the one that this browser saw beforehand" in verdict
    # In craps the only player has since sent another seed, from outside the browser.
    assert ("is not among the seeds" if game == "craps" else "chosen after the commitment, is among") in verdict

    # Sound in itself, but not what the server was bound to.
    serve_instead(browser, play(open_table(casino, game)) | {"Id": watched["Id"], "TableId": table.id})
    browser.button("Verify").first.click()
    expect(browser.page.locator(".verdict.failed")).to_contain_text("shown another commitment beforehand")


def test_the_verdict_says_when_the_server_or_another_player_could_have_chosen(casino, visit):
    seeded, unseeded = open_table(casino, "craps"), open_table(casino, "blackjack")
    roll, deal = f"rounds/{play(seeded)['Id']}", f"rounds/{play(unseeded)['Id']}"
    assert "the server alone chose" in visit(deal).verify()
    assert "A seed from someone else" in visit(roll).verify()
    assert "the outcome" not in visit(roll, seeded.players[0]).verify()


TAMPERING = {
    "blackjack": {
        "Proof/Scheme": "scheme",
        "Proof/Commitment": "commitment",
        "Proof/ServerSeed": "commitment",
        "Proof/Key": "seeds",
        "Proof/Position": "cards",
        "Cards/0": "cards",
        "Cards/3": "cards",
        "Dealer/Cards/1": "hands",
        "Players/0/Hands/0/Cards/0": "hands",
    },
    "craps": {
        "Proof/Commitment": "commitment",
        "Proof/ServerSeed": "commitment",
        "Proof/PlayerSeeds/0/Seed": "seeds",
        "Proof/PlayerSeeds/0/PlayerId": "seeds",
        "Dice/0": "dice",
        "Dice/1": "dice",
    },
    "poker": {
        "Proof/Commitment": "commitment",
        "Proof/CardCommitments/51": "commitment",
        "Proof/PlayerSeeds/0/Seed": "seeds",
        "Proof/Openings/0/Salt": "openings",
        "Proof/Openings/3/Card": "openings",
        "Proof/Openings/8/Position": "openings",
        "Board/4": "cards",
        "Board/0/Code": "cards",
        "Players/1/Cards/0": "cards",
        "Button": "cards",
    },
}


@pytest.mark.parametrize("host", ["127.0.0.1", LAN_HOST])
def test_tampering_fails_at_the_step_that_it_breaks_with_or_without_web_crypto(casino, visit, host):
    browser = visit(url=casino.url.replace("127.0.0.1", host))
    assert browser.page.evaluate("Boolean(crypto.subtle)") == (host != LAN_HOST)
    for game, steps in TAMPERING.items():
        real = play(open_table(casino, game))
        found = verdicts(browser, [real, real | {"Proof": {}}, *(altered(real, path) for path in steps)])
        assert found == ["verified", "scheme", *steps.values()]


@pytest.mark.parametrize("game", GAMES)
def test_seeds_whose_ids_do_not_rise_strictly_fail_even_if_they_mix_to_the_key(casino, visit, game):
    real = play(open_table(casino, game))

    def seeded_by(*ids):
        seeds = tuple((each, "lucky") for each in ids)
        key = fairness.mix(real["Proof"]["Commitment" if game == "poker" else "ServerSeed"], seeds)
        return real | {"Proof": real["Proof"] | {"PlayerSeeds": fairness.show_seeds(seeds), "Key": key}}

    rising, *others = verdicts(visit(), [seeded_by(*ids) for ids in ((2, 10), (10, 2), (2, 2), (1, 3, 2), ("02", 10))])
    assert rising != "seeds"
    assert others == ["seeds"] * 4


def test_a_round_dealt_past_the_cut_fails(casino, visit):
    table = open_table(casino, "blackjack", decks=1, penetration=0.5)
    until(lambda: play(table)["Proof"]["Position"] == 0 and len(table.rounds()) > 1)
    _, last, before, *_ = table.rounds()
    early_cut = last | {"Options": last["Options"] | {"penetration": last["Proof"]["Position"] / 52}}
    assert verdicts(visit(), [last, early_cut], [before, before]) == ["verified", "cards"]


def test_a_board_that_stops_in_mid_flop_fails(casino, visit):
    real = play(open_table(casino, "poker"))
    short = real | {"Board": real["Board"][:2], "Proof": real["Proof"] | {"Openings": real["Proof"]["Openings"][:-3]}}
    assert verdicts(visit(), [real, short]) == ["verified", "cards"]


def test_a_shoe_verifies_once_it_is_retired_even_if_it_ran_out(casino, visit):
    table = open_table(casino, "blackjack", players=5, decks=1, penetration=0.85)
    browser = visit(f"tables/{table.id}")
    browser.is_told("Place your bets")
    play(table)
    second = play(table)
    browser.go(f"rounds/{second['Id']}")
    if second["Proof"]["ServerSeed"] is None:
        assert "the shoe is still in use" in browser.verify()

    def runs_out():
        latest = play(table)
        return latest["Proof"]["Position"] + len(latest["Cards"]) > 52

    until(runs_out, 60)
    play(table)
    browser.press("Verify")
    expect(browser.page.locator(".verdict.verified")).to_contain_text("the one that this browser saw beforehand")
    _, *rounds = table.rounds(limit=200)
    assert set(verdicts(browser, rounds, [*rounds[1:], None])) == {"verified"}


def test_a_folded_hand_verifies_from_the_cards_that_each_caller_saw(casino, visit):
    table = open_table(casino, "poker", players=3)
    ann, bob, _ = table.players
    for player, move in ((ann, "deal"), (ann, "fold"), (bob, "fold")):
        player.do(move)
    (public,) = table.rounds()
    own = ok(bob.get(f"/rounds/{public['Id']}"))["round"]
    assert verdicts(visit(), [public, own, altered(own, "Players/0/Cards/1")]) == ["verified", "verified", "cards"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_variant_verifies_with_mucked_and_shown_hands(casino, visit, variant):
    table = open_table(casino, "poker", players=4, variant=variant, showdown="muck")
    until(lambda: any("Mucked" in player for player in play(table)["Players"]))
    (mucked,) = table.rounds(limit=1)
    place, loser = next((place, each) for place, each in enumerate(mucked["Players"]) if "Mucked" in each)
    winner = next(place for place, each in enumerate(mucked["Players"]) if each["Hand"])
    next(player for player in table.players if player.id == loser["Id"]).do("show")
    (shown,) = table.rounds(limit=1)
    false_show = copy.deepcopy(mucked)
    false_show["Players"][place]["Showed"] = True
    forged = [
        altered(shown, f"Players/{place}/Cards/{shown['HoleCards'] - 1}"),
        altered(shown, "HoleCards"),
        altered(shown, f"Players/{winner}/Hand/Cards/0"),
        false_show,
    ]
    assert verdicts(visit(), [mucked, shown, *forged]) == ["verified", "verified", "cards", "cards", "hands", "hands"]


def test_a_poker_round_fails_under_a_variant_that_deals_otherwise(casino, visit):
    short, omaha = (play(open_table(casino, "poker", variant=variant)) for variant in ("shortDeck", "omaha"))
    claims = ((short, "holdem"), (omaha, "shortDeck"), (omaha, "holdem"), (omaha, "stud"))
    forged = [real | {"Options": real["Options"] | {"variant": variant}} for real, variant in claims]
    assert verdicts(visit(), forged) == ["commitment", "commitment", "cards", "options"]


def test_the_verdict_says_that_sealed_mucked_cards_are_taken_as_beaten(casino, visit):
    table = open_table(casino, "poker", showdown="muck")
    until(lambda: any("Mucked" in player for player in play(table)["Players"]))
    (hand,) = table.rounds(limit=1)
    loser = next(each for each in hand["Players"] if "Mucked" in each)
    owner, page = next(player for player in table.players if player.id == loser["Id"]), f"rounds/{hand['Id']}"
    assert f"mucked by seat {loser['Seat']} stay sealed, and are taken as beaten" in visit(page).verify()
    assert "taken as beaten" not in visit(page, owner).verify()


def test_a_poker_round_saved_without_its_number_of_hole_cards_verifies(casino, visit):
    saved = play(open_table(casino, "poker"))
    del saved["HoleCards"], saved["Options"]["variant"]
    assert verdicts(visit(), [saved]) == ["verified"]


def test_a_scripted_round_says_that_it_cannot_be_verified(casino, visit):
    table = open_table(casino, "craps")
    table.dice((3, 4))
    verdict = visit(f"rounds/{play(table)['Id']}").verify()
    assert "Scripted round: it cannot be verified" in verdict
