import random
import shutil
import subprocess
import sys
from itertools import pairwise

import pytest
from pokerkit import OmahaEightOrBetterLowHand, OmahaHoldemHand, ShortDeckHoldemHand

from croupier.rules.games.poker.ranking import UNRANKED, numbers_of
from croupier.rules.games.poker.variants import VARIANTS
from tests.kit import ROOT, Server, clean_environment, croupier, ok
from tests.rules.poker.kit import Holdem, codes

THREE_CARDS = """
from itertools import combinations

from croupier.rules.cards import DECK
from croupier.rules.games.poker.ranking import BEST_OF_SEVEN
from croupier.rules.games.poker.variant import Variant


def of_hand(hole, board):
    return min(map(BEST_OF_SEVEN.of_five, combinations((*hole, *board), 5)))


VARIANT = Variant(
    name="three",
    title="Three cards",
    description="Three hole cards, and no twos.",
    phh_codes={},
    pokerstars_name="Three",
    deck=DECK[4:],
    hole_cards=3,
    high=BEST_OF_SEVEN._replace(of_hand=of_hand),
    limit="fixed",
)
"""


@pytest.mark.parametrize(
    ("name", "half", "referee", "count"),
    [
        ("shortDeck", "high", ShortDeckHoldemHand, 400),
        ("omaha", "high", OmahaHoldemHand, 50),
        ("omahaHiLo", "low", OmahaEightOrBetterLowHand, 100),
    ],
)
def test_hands_are_in_the_same_order_as_in_pokerkit(name, half, referee, count):
    rng, variant, hands = random.Random(0), VARIANTS[name], []
    for _ in range(count):
        cards = rng.sample(variant.deck, variant.hole_cards + 5)
        rank = getattr(variant, half).of_hand(numbers_of(cards[5:]), numbers_of(cards[:5]))
        theirs = referee.from_game_or_none("".join(cards[5:]), "".join(cards[:5]))
        assert (theirs is None) == (rank == UNRANKED)
        hands += [(rank, theirs)] * (theirs is not None)
    assert len(hands) > 25
    for (rank, theirs), (next_rank, next_theirs) in pairwise(sorted(hands, key=lambda each: each[0])):
        assert theirs == next_theirs if rank == next_rank else theirs > next_theirs


def test_short_deck_hands_from_the_best_down():
    ladder = [
        ("Th 9h 8h 7h 6h", "Straight Flush"),
        ("9h 8h 7h 6h Ah", "Straight Flush"),
        ("6c 6d 6h 6s 7c", "Four of a Kind"),
        ("Ah Kh Qh Jh 9h", "Flush"),
        ("Jh 9h 8h 7h 6h", "Flush"),
        ("Ac Ad Ah Kc Kd", "Full House"),
        ("6c 6d 6h 7c 7d", "Full House"),
        ("Ac Kd Qh Jh Th", "Straight"),
        ("Tc 9d 8h 7h 6h", "Straight"),
        ("9c 8d 7h 6h Ah", "Straight"),
        ("Ac Ad Ah Kc Qd", "Three of a Kind"),
        ("Ac Td 8h 7h 6h", "High Card"),
    ]
    variant = VARIANTS["shortDeck"]
    ranks = [variant.high.of_five(numbers_of(five.split())) for five, _ in ladder]
    assert ranks == sorted(set(ranks))
    for five, name in ladder:
        assert variant.best_high(five.split()[:2], five.split()[2:]) == (name, five.split())


def test_ten_seats_of_omaha_get_forty_five_different_cards():
    table = Holdem(*[100] * 10, seats=10, variant="omaha").deal().finish()
    assert len(set(" ".join(map(codes, [*table.each("Cards"), table.view()["Board"]])).split())) == 45
    assert [table.deal().finish().positions[2] for _ in range(10)] == [4, 5, 6, 7, 8, 9, 10, 1, 2, 3]


def test_no_code_outside_its_file_names_a_variant():
    package = ROOT / "app/croupier"
    sources = [path for kind in ("py", "js") for path in package.rglob(f"*.{kind}") if path.parent.name != "variants"]
    naming = {path for path in sources for name in VARIANTS if f'"{name}"' in path.read_text(encoding="utf-8")}
    assert naming == {package / "wire/options.py"}, "only the generated types"


@pytest.mark.slow
def test_a_new_variant_is_one_file_and_the_generated_types(tmp_path):
    package = shutil.copytree(ROOT / "app/croupier", tmp_path / "app/croupier")
    shutil.copytree(ROOT / "migrations", tmp_path / "migrations")
    (package / "rules/games/poker/variants/three.py").write_text(THREE_CARDS)
    variables = {"PYTHONPATH": str(package.parent)}
    generate = [sys.executable, ROOT / "scripts/option_types.py"]
    (package / "wire/options.py").write_bytes(subprocess.check_output(generate, env=clean_environment() | variables))
    with Server(tmp_path, variables=variables) as server:
        assert "Three hole cards, and no twos." in server.http.get("/games").text
        table = server.table("poker", variant="three", autoDealSeconds=0)
        (ann,) = table.players
        ann.do("addBot", style="caller")
        view = ann.do("deal")
        while not view["Finished"]:
            view = ann.do("call") if view["ToAct"] == ann.id else ann.do("refresh", since=view["Version"], wait=10)
        shown = ok(ann.get("/rounds/1"))["round"]
        assert (shown["Options"]["limit"], len(shown["Proof"]["CardCommitments"])) == ("fixed", 48)
        assert [(len(player["Cards"]), len(player["Hand"]["Cards"])) for player in shown["Players"]] == [(3, 5)] * 2
        assert croupier("verify", f"{server.url}/v1/rounds/1", variables=variables).returncode == 0
