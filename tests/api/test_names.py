"""A name that only looks like another is taken."""

import itertools

import pytest

from tests.kit import ok, profile, refused

_numbers = itertools.count(2000)


@pytest.mark.parametrize(
    ("name", "lookalike"),
    [
        ("Coraline", "C\u043eraline"),
        ("Coraline", "c\u03bfRALINE"),
        ("Coraline", "CoraIine"),
        ("Coraline", "C0ra1ine"),
        ("Coraline", "\U0001d402\u043e\u200draline"),
        ("BOB-HOPE", "\u0412\u041e\u0412-\u041d\u041e\u0420\u0415"),
        ("Zo\u00eb Ann", "Zo\u0451 Ann"),
        ("Mark", "m\u0430rk"),
        ("Алексей", "Aлeкceй"),
        ("Ann Lee", "Ann  Lee"),
        ("Ann  Lee", "Ann Lee"),
        ("Ann Lee", "Ann \u200b\u00a0Lee"),
        ("Ann Lee", "Ann\u2800Lee"),
        ("Ann Lee", "Ann\u3164Lee"),
        ("Coraline", "\u2800Coraline"),
        ("Coraline", "Cora\u180bline"),
        ("Coraline", "Cora\u17b4line\U000e0080"),
    ],
    ids=ascii,
)
def test_a_lookalike_is_taken(casino, name, lookalike):
    suffix = f" {next(_numbers)}"
    casino.player(username=name + suffix, login=False)
    assert refused(casino.http.post("/register", json=profile(lookalike + suffix))).code == "name_taken"


def test_names_in_any_script_register_and_are_found(casino):
    scripts = ["Ольга", "Οδυσσέας", "田中太郎", "김민준이", "محمد علي", "שרה כהן", "सीता देवी"]
    for name in (*scripts, "Mila", "Mlia", "José", "Jose", "Jo Ann", "JoAnn"):
        player = casino.player(username=name, login=False)
        assert ok(casino.http.get(f"/players/{name}"))["player"]["Id"] == player.id


def test_a_lookalike_does_not_log_in(casino):
    casino.player(username="Rosalind")
    assert refused(casino.http.post("/login", json=profile("R\u043esalind")), 401).code == "bad_credentials"
