"""Blackjack through HTTP, with scripted cards."""

import json

import pytest

from croupier.rules.cards import DECK, FACES
from croupier.rules.games.blackjack.game import BLACKJACK
from tests.kit import ok, until
from tests.rules.blackjack.kit import FIVE_PLAYERS_SPLIT, codes


def deal(casino, cards, bet=10, players=1, **details):
    table = casino.table("blackjack", players, **details)
    table.script(cards)
    for player in table.players:
        player.do(f"bet/{bet}")
    return table.players


def own(player):
    return next(shown for shown in player.view()["Players"] if shown["Id"] == player.id)


def split_and_hit_to_the_end(players):
    while not players[0].view()["Finished"]:
        for player in players:
            if action := next((action for action in ("split", "hit", "stand") if action in player.actions()), None):
                player.do(action)


@pytest.mark.parametrize(("up", "hole", "outcome", "win"), [("7d", "4c", "Blackjack", 15), ("Ad", "Qc", "Push", 0)])
def test_natural_ends_at_once_and_the_dealer_draws_nothing(casino, up, hole, outcome, win):
    (ann,) = deal(casino, f"As {up} Kh {hole}")
    view = ann.view()
    assert view["Finished"] and codes(view["Dealer"]["Cards"]) == [up, hole]
    assert (own(ann)["Hands"][0]["Outcome"], own(ann)["WinMoney"], ann.balance()) == (outcome, win, 1000 + win)


def test_insurance_covers_a_dealers_natural(casino):
    (ann,) = deal(casino, "Ts Ad 9h Kc", bet=20, balance=100)
    view = ann.do("insurance")
    assert (view["Players"][0]["Insurance"], view["You"]["Balance"], view["Finished"]) == (10, 70, False)
    ann.do("stand")
    assert (own(ann)["WinMoney"], ann.balance()) == (0, 100)


def test_double_without_the_coins_draws_no_card_and_the_hand_goes_on(casino):
    (ann,) = deal(casino, "6s 9d 5h 8c 2d", bet=100, balance=150)
    before = ann.view()
    refusal = ann.refused("double")
    assert refusal.sentence == "Player cannot double down because account balance is smaller than the bet (50 < 100)"
    assert ann.view() == before
    assert ann.do("hit") == {"card": FACES["2d"]}


def test_no_route_shows_the_hole_card_before_the_round_ends(casino):
    (ann,) = deal(casino, "5s 9d 4h Qc 2d")
    table, round_id = ann.table, ann.view()["RoundId"]
    retry = {"Idempotency-Key": "hit"}
    with ann.stream() as views:
        answers = [next(views), ann.do("hit", retry), ann.do("hit", retry), next(views)]
    answers += [ann.view(), table.view(), table.rounds(), ann.ledger(), ann.refused("split").sentence]
    answers += [ok(ann.get(path)) for path in (f"/player/{ann.id}", "/tables")]
    assert ann.get(f"/rounds/{round_id}").status_code == 404
    text = json.dumps(answers)
    assert not [secret for secret in ("Queen", '"Qc"', "Club", '"CardValue": 19') if secret in text]
    assert ann.view()["Dealer"] == {"Cards": [FACES["9d"]], "CardValue": 9, "Busted": False}
    ann.do("stand")
    assert ann.view()["Dealer"] == {"Cards": [FACES["9d"], FACES["Qc"]], "CardValue": 19, "Busted": False}


@pytest.mark.parametrize("earlier_rounds", [0, 2])
def test_one_deck_lasts_five_players_who_split(casino, earlier_rounds):
    table = casino.table("blackjack", 5, decks=1, penetration=0.85)
    splitters = FIVE_PLAYERS_SPLIT.split()
    others = [card for card in DECK if card not in splitters]
    for number in range(earlier_rounds):
        table.script(" ".join(others[12 * number :][:12]))
        for player in table.players:
            player.do("bet/10")
        for player in table.players:
            player.do("surrender" if "surrender" in player.actions() else "stand")
    table.script(FIVE_PLAYERS_SPLIT)
    for player in table.players:
        player.do("bet/10")
    split_and_hit_to_the_end(table.players)

    finished = table.rounds()[0]
    assert finished["Proof"]["Position"] == 12 * earlier_rounds
    assert [len(player["Hands"]) for player in finished["Players"]] == [4] * 5
    cards = codes(finished["Cards"])
    assert len(cards) > 52 and sorted(cards[:52]) == sorted(DECK)
    assert sum(player.balance() for player in table.players) == 5000 + sum(
        result["WinMoney"] for each in table.rounds() for result in each["Results"]
    )


def test_double_against_a_dealers_natural_loses_the_original_bet_only(casino):
    (ann,) = deal(casino, "6s Ad 5h Kc Td")
    assert ann.do("double") == {"card": FACES["Td"]}
    assert (own(ann)["WinMoney"], ann.balance()) == (-10, 990)


def test_a_bet_shows_while_the_deal_waits_for_another_player(casino):
    ann, _ = casino.table("blackjack", 2).players
    ann.do("bet/10")
    assert [(player["Bet"], player["NextBet"]) for player in ann.view()["Players"]] == [(10, 10), (0, 0)]


def test_result_stays_in_view_when_another_player_bets_again(casino):
    ann, bob = deal(casino, "Ts Th Td 9s 6h 7d", players=2)
    ann.do("stand")
    bob.do("stand")
    ann.do("bet/25")
    view = bob.view()
    assert view["Finished"] and not ann.view()["Finished"]
    assert [(player["WinMoney"], player["NextBet"]) for player in view["Players"]] == [(10, 25), (-10, 0)]
    assert codes(view["Players"][1]["Cards"]) == ["Th", "6h"]


def test_split_and_surrender_answer_with_the_view(casino):
    ann, bob = deal(casino, "8s Th Td 8h 6h 7d 2c 3c", players=2)
    assert ann.do("split") == ann.view() and len(own(ann)["Hands"]) == 2
    assert bob.do("surrender") == bob.view() and bob.actions() == []


def test_clocks_deal_and_stand_with_nobody_polling(casino):
    ann, _ = casino.table("blackjack", 2).players
    ann.table.script("Ts Td 9s 7d")
    ann.do("bet/10")
    casino.skip(16)
    assert own(ann)["CardValue"] == 19
    casino.skip(61)
    assert ann.balance() == 1010


def test_leavers_winnings_reach_the_balance_and_the_ledger_names_the_round(casino):
    ann, bob = deal(casino, "Ts Th Td 9s 6h 7d", players=2)
    assert ann.do("leave")["player"]["Balance"] == 990
    bob.do("stand")
    round_id = bob.view()["RoundId"]
    entries = [(entry["Amount"], entry["Reason"], entry["RoundId"]) for entry in ann.ledger()[:2]]
    assert entries == [(20, "Payout", round_id), (-10, "Bet", round_id)]


@pytest.mark.parametrize("penetration", [0, 0.75])
def test_rounds_with_a_bot_verify_against_the_commitment_shown_before(casino, penetration):
    (ann,) = casino.table("blackjack", penetration=penetration).players
    commitment = ann.do("addBot")["Fairness"]["Commitment"]
    for _ in range(3):
        ann.do("bet/10", seed="mine")
        until(lambda: own(ann)["Cards"])
        ann.do("stand")
        until(lambda: ann.view()["Finished"])
    assert [each["Proof"]["ServerSeed"] is None for each in ann.table.rounds()] == [bool(penetration)] * 3
    ann.do("leave")
    rounds = ann.table.rounds()
    assert all(BLACKJACK.verify(each) and len(each["Players"]) == 2 for each in rounds)
    proof = rounds[-1]["Proof"]
    assert (proof["Commitment"], proof["PlayerSeeds"]) == (commitment, [{"PlayerId": ann.id, "Seed": "mine"}])


def test_a_peek_gives_even_money_and_ends_a_round_at_the_deal(casino):
    (ann,) = deal(casino, "As Ad Kh Qc", peek=True)
    assert ann.actions() == ["insurance", "noInsurance"]
    assert (ann.do("insurance")["Players"][0]["WinMoney"], ann.balance()) == (10, 1010)
    (bob,) = deal(casino, "8s Td 8h Ac", peek=True)
    assert (bob.view()["Finished"], own(bob)["WinMoney"], bob.balance()) == (True, -10, 990)


@pytest.mark.parametrize("action", ["hit", "double"])
def test_a_move_that_declines_insurance_answers_with_its_card(casino, action):
    (ann,) = deal(casino, "5s Ad 4h 7c 2d", peek=True)
    assert ann.do(action) == {"card": FACES["2d"]}


@pytest.mark.parametrize("action", ["hit", "double", "split"])
def test_a_move_that_declines_insurance_and_draws_no_card_says_why(casino, action):
    bob, cy = deal(casino, "5s 6s Ad 5h 6h Qc", players=2, peek=True)
    retry = {"Idempotency-Key": "first"}
    assert bob.refused(action, headers=retry).code == "insurance_open"
    assert (own(bob)["Deciding"], bob.balance()) == (False, 990)
    seen = json.dumps([bob.view(), cy.view(), bob.table.view(), bob.table.events(), bob.table.rounds()])
    assert not [secret for secret in ("Queen", "Club", "DealerBlackjack") if secret in seen]
    assert cy.refused(action).code == "round_over"
    assert bob.refused(action, headers=retry).code == "insurance_open"
    assert [(len(own(each)["Cards"]), each.balance()) for each in (bob, cy)] == [(2, 990)] * 2
