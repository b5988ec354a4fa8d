"""Rounds as people save them, and files that are no round."""

import json
import re
import unicodedata

import pytest

from croupier.registry import installed_games
from croupier.rules.refusal import Disproof
from croupier.service.checks import verify
from tests.proof.kit import played


def seeded(game):
    return next(shown for shown in played(game) if "🎲" in str(shown["Proof"]["PlayerSeeds"]))


def answer(shown, **style):
    return json.dumps({"status": "ok", "data": {"round": shown}, "error": None}, ensure_ascii=False, **style)


SAVED = {
    "as sent": lambda shown: answer(shown).encode(),
    "the round alone": lambda shown: json.dumps(shown).encode(),
    "data alone": lambda shown: json.dumps({"round": shown}).encode(),
    "sorted, with CRLF": lambda shown: answer(shown, indent=2, sort_keys=True).replace("\n", "\r\n").encode(),
    "with a BOM": lambda shown: answer(shown).encode("utf-8-sig"),
    "UTF-16": lambda shown: answer(shown).encode("utf-16"),
    "10.0 for 10": lambda shown: json.dumps(json.loads(answer(shown), parse_int=float)).encode(),
    "0 for 0.0": lambda shown: answer(shown).replace(": 0.0", ": 0").encode(),
    "with a later release's key": lambda shown: answer(shown | {"Later": 1}).encode(),
}


@pytest.mark.parametrize("game", installed_games())
@pytest.mark.parametrize("form", SAVED)
def test_a_saved_round_reads_as_it_was_sent(game, form):
    shown = verify.read_round(SAVED[form](seeded(game)))
    assert shown == seeded(game)
    assert verify.verify(shown)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (b" \n", "it is empty"),
        (b"<html>", "not JSON at line 1, column 1"),
        (b'{"status": "ok",\n "data": {', "not JSON at line 2"),
        (b"HTTP/1.1 200 OK\r\n\r\n{}", "HTTP headers"),
        ('{"Seed": "é"}'.encode("cp1252"), "save it again as UTF-8"),
        (b"[" * 100_000, "nests too deep"),
        (b"9" * 5000, "number too long"),
        (b'{"status":"error","error":"There is no finished round 7"}', "no finished round 7"),
        (b'{"status":"ok","data":{"rounds":[]},"error":null}', "a list of rounds"),
        (b'{"Game":"craps","Fairness":{}}', "not an answer of GET /v1/rounds/{id}"),
        (b'{"Game":["craps"],"Proof":{}}', "not an answer of GET /v1/rounds/{id}"),
        (b"null", "not an answer of GET /v1/rounds/{id}"),
        (b'{"Game":"craps","Proof":{}}', "Id: Field required"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_round_is_told_why(text, words):
    with pytest.raises(verify.NoRound, match=re.escape(words)):
        verify.read_round(text)


def test_a_key_given_twice_is_refused_though_the_last_would_verify():
    text = answer(seeded("craps")).replace('"Dice":', '"Dice": [7, 7], "Dice":')
    with pytest.raises(verify.NoRound, match="the key Dice twice"):
        verify.read_round(text.encode())


def test_a_seed_that_was_recoded_in_saving_fails_with_a_hint():
    text = answer(seeded("craps"))
    for recoded in (unicodedata.normalize("NFD", text), text.encode().decode("cp437")):
        with pytest.raises(Disproof, match=r"^seeds: .* saved byte for byte"):
            verify.verify(verify.read_round(recoded.encode()))


@pytest.mark.parametrize("typed", [str, str.upper, " {}\r\n".format, '"{}"'.format])
def test_a_commitment_is_read_as_people_paste_it(typed):
    shown = seeded("craps")
    assert "shown beforehand" in verify.verify(shown, typed(shown["Proof"]["Commitment"]))[0]


@pytest.mark.parametrize("digits", [0, 63])
def test_part_of_a_commitment_fails_and_is_not_blamed_on_the_server(digits):
    shown = seeded("craps")
    with pytest.raises(Disproof, match="not 64 hex digits"):
        verify.verify(shown, shown["Proof"]["Commitment"][:digits])


def test_a_round_without_seeds_says_that_the_server_alone_chose():
    unseeded = next(shown for shown in played("craps") if not shown["Proof"]["PlayerSeeds"])
    assert "the server alone chose" in verify.verify(unseeded)[-1]
    assert "the server alone chose" not in "".join(verify.verify(seeded("craps")))
