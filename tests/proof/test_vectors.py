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


def second_deck(secret):
    return second.shuffle(second.DECK, second.stream(secret, "deck"))


def second_salts(secret):
    return [second.digest("croupier/1/salt", secret, i)[:32] for i in range(52)]


def second_seals(secret):
    cards, salts = second_deck(secret), second_salts(secret)
    return [second.digest("croupier/1/card", i, salts[i], cards[i]) for i in range(52)]


def second_commitment(secret):
    return second.digest("croupier/1/deck", *second_seals(secret))


def second_deal(secret, seeds):
    cards = second_deck(secret)
    return [cards[position] for position in second.positions(second.mix(second_commitment(secret), seeds))]


SERVER = {
    "DECK": DECK,
    "encode": fairness.encode,
    "digest": fairness.digest,
    "mix": fairness.mix,
    "stream": fairness.Stream,
    "draws": lambda stream, bound, count: [stream.below(bound) for _ in range(count)],
    "shuffle": fairness.shuffled,
    "dice": lambda key: list(fairness.throw(key)),
    "cards": blackjack_run,
    "salt": lambda secret: deck.salts_of(secret, 52),
    "CardCommitments": lambda secret: deck.seal(deck.cards_of(secret, DECK), deck.salts_of(secret, 52)),
    "Commitment": lambda secret: deck.commit(secret, DECK),
    "dealt": lambda secret, seeds: deck.deal(Chance(secret, deck.commit(secret, DECK), seeds), (), 52, DECK),
}
SECOND = {
    **vars(second),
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
