"""The vectors and the sample round are read out of docs/proof.md, so the page cannot drift from the code."""

import ast
import json
import re
import sys
from itertools import islice
from pathlib import Path

import pytest
from msgspec.structs import replace

from croupier.rules import fairness
from croupier.rules.cards import DECK
from croupier.rules.fairness import Chance
from croupier.rules.games.blackjack.options import BlackjackOptions
from croupier.rules.games.blackjack.shoe import Dealing, new_shoe
from croupier.rules.games.poker import deck
from croupier.rules.games.poker.variants import VARIANTS
from croupier.service.checks import verify
from tests.kit import ROOT
from tests.proof import second_verifier as second
from tests.proof.kit import agreed_step

PAGE = (ROOT / "docs" / "proof.md").read_text(encoding="utf-8")


def block(language):
    [text] = re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)
    return text


def blackjack_run(key, decks, position):
    options = BlackjackOptions(decks=decks)
    earlier = Dealing(replace(new_shoe(Chance("", ""), options), key=key), "", options)
    for _ in range(position):
        earlier.draw()
    return iter(Dealing(earlier.shoe(), "", options).draw, None)


def second_deck(secret, deck):
    return second.shuffle(deck, second.stream(secret, "deck"))


def second_salts(secret):
    return [second.digest("croupier/1/salt", secret, i)[:32] for i in range(52)]


def second_seals(secret, deck):
    cards, salts = second_deck(secret, deck), second_salts(secret)
    return [second.digest("croupier/1/card", i, salts[i], card) for i, card in enumerate(cards)]


def second_commitment(secret, deck):
    return second.digest("croupier/1/deck", *second_seals(secret, deck))


def second_deal(secret, seeds, deck):
    cards, key = second_deck(secret, deck), second.mix(second_commitment(secret, deck), seeds)
    return [cards[position] for position in second.positions(key, len(deck))]


SERVER = {
    "DECK": DECK,
    "SHORT_DECK": VARIANTS["shortDeck"].deck,
    "encode": fairness.encode,
    "digest": fairness.digest,
    "mix": fairness.mix,
    "stream": fairness.Stream,
    "draws": lambda stream, bound, count: [stream.below(bound) for _ in range(count)],
    "shuffle": fairness.shuffled,
    "dice": lambda key: list(fairness.throw(key)),
    "cards": blackjack_run,
    "salt": lambda secret: deck.salts_of(secret, 52),
    "CardCommitments": lambda secret, cards: deck.seal(deck.cards_of(secret, cards), deck.salts_of(secret, len(cards))),
    "Commitment": deck.commit,
    "dealt": lambda secret, seeds, cards: deck.deal(Chance(secret, deck.commit(secret, cards), seeds), (), 9, cards),
}
SECOND = {
    **vars(second),
    "SHORT_DECK": second.VARIANTS["shortDeck"][0],
    "draws": lambda stream, bound, count: [second.below(stream, bound) for _ in range(count)],
    "salt": second_salts,
    "CardCommitments": second_seals,
    "Commitment": second_commitment,
    "dealt": second_deal,
}


@pytest.mark.parametrize("functions", [SERVER, SECOND], ids=["server", "second"])
def test_the_vectors_on_the_page_hold(functions):
    names = functions | {"hex": bytes.hex, "first": lambda count, items: list(islice(items, count))}
    checked = set()
    for statement in ast.parse(block("python")).body:
        if isinstance(statement, ast.Assign):
            names[statement.targets[0].id] = ast.literal_eval(statement.value)
        else:
            call, [expected] = ast.unparse(statement.value.left), statement.value.comparators
            assert eval(call, names) == eval(ast.unparse(expected), names), call
            checked.update(re.findall(r"\w+", call))
    assert checked >= set(SERVER)


def test_the_page_and_the_second_verifier_have_every_variant():
    rows = re.findall(r"^\| `(\w+)` \| `(\w*DECK)` \| (\d+) \|", PAGE, re.MULTILINE)
    on_page = {name: (SECOND[cards], int(hole)) for name, cards, hole in rows}
    assert on_page == second.VARIANTS == {name: ([*each.deck], each.hole_cards) for name, each in VARIANTS.items()}


def test_the_round_on_the_page_verifies_with_the_output_on_the_page():
    command, *output = block("console").splitlines()
    commitment = command.split()[-1]
    assert agreed_step(json.loads(block("json")), commitment) is None
    steps = verify.verify(verify.read_round(block("json").encode()), commitment)
    assert output[:-1] == [f"ok  {step}" for step in steps]


def test_the_page_explains_every_step_that_can_fail():
    sources = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "app").rglob("*.py"))
    # A scripted round is stopped before any game's own check of it.
    steps = set(re.findall(r'raise Disproof\(\s*"(\w+)"', sources)) - {"script"}
    listed = set(re.findall(r"`(\w+)`", " ".join(re.findall(r"^\| (.*?) \|", PAGE, re.MULTILINE))))
    assert "cards" in steps
    assert steps - listed == set()


def test_the_second_verifier_imports_the_standard_library_alone():
    tree = ast.parse(Path(second.__file__).read_text(encoding="utf-8"))
    imported = {alias.name for node in ast.walk(tree) if isinstance(node, ast.Import) for alias in node.names}
    imported |= {node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    assert "hashlib" in imported
    assert imported <= sys.stdlib_module_names
