"""`CROUPIER_KEEP_DAYS` deletes old history, and changes no balance, total or proof that is kept."""

import pytest

from croupier.service.checks.verify import read_round, verify
from croupier.service.tables import retention
from croupier.storage import retention as stored
from tests.faults.tools import sql
from tests.kit import InProcess, ok, refused

DAY = 24 * 60 * 60


def play(blackjack, poker):
    """A round at each, with coins passing between the poker players."""
    (ann,), (bob, cy) = blackjack.players, poker.players
    ann.do("bet/10")
    ann.do("stand")
    first, second = (bob, cy) if bob.do("deal")["ToAct"] == bob.id else (cy, bob)
    first.do("raise/6" if first is bob else "raise/8")
    second.do("call")
    second.do("bet/5")
    first.do("fold")


@pytest.fixture
def casino_with_a_past(tmp_path, database):
    """Three rounds at each table are almost two days old, and one is a day old."""
    with InProcess(tmp_path, database, sandbox=True, keep_days=2) as server:
        tables = server.table(penetration=0.75), server.table("poker", 2, autoDealSeconds=0, turnSeconds=0)
        for rounds in (3, 1):
            for _ in range(rounds):
                play(*tables)
            server.skip(DAY - 60)
        yield server, *tables


def test_old_rounds_go_and_the_ledger_is_carried_forward(casino_with_a_past):
    server, blackjack, poker = casino_with_a_past
    (ann,) = blackjack.players
    ann.do("leave")

    def totals():
        standings = [ok(server.http.get(f"/tables/{each.id}/standings")) for each in (blackjack, poker)]
        return standings, [ok(each.get(f"/player/{each.id}/stats")) for each in (ann, *poker.players)]

    before, entries, (kept, gone, *_) = totals(), ann.ledger(), blackjack.rounds()
    assert (len(blackjack.rounds()), entries[-1]["Reason"]) == (4, "Welcome")
    server.skip(3600)
    assert (len(blackjack.rounds()), len(poker.rounds()), totals()) == (1, 1, before)
    assert refused(ann.get(f"/rounds/{gone['Id']}"), 404).code == "unknown_round"
    assert verify(read_round(ann.get(f"/rounds/{kept['Id']}").content))
    *recent, carried = ann.ledger()
    assert recent == [each for each in entries if each["RoundId"] == kept["Id"]]
    assert (carried["Reason"], sum(each["Amount"] for each in (*recent, carried))) == ("CarriedForward", ann.balance())
    assert (ann.ledger(before=recent[-1]["Id"], limit=1), ann.ledger(before=carried["Id"])) == ([carried], [])
    server.audit()

    poker.players[0].do("deal")
    server.skip(DAY)
    assert [(each["Reason"], each["Amount"]) for each in ann.ledger()] == [("CarriedForward", ann.balance())]
    assert sql(server.database, "SELECT count(*) FROM retired_shoes") == [(0,)]
    assert sql(server.database, "SELECT count(*) FROM ledger") == [(6,)]
    ann.join(blackjack)
    ann.do("bet/10")
    assert ann.ledger()[0]["Id"] > entries[0]["Id"]
    server.audit()
    assert '"event":"pruned"' in server.log.read_text()


def test_the_audit_passes_after_every_step_and_still_finds_a_fault(casino_with_a_past, monkeypatch):
    server, _, poker = casino_with_a_past
    steps, take_turn = [], stored.take_turn

    def audit_first(connection):
        if connection.engine.url.database in server.database:
            steps.append(server.audit())
        return take_turn(connection)

    monkeypatch.setattr(retention, "_ENTRIES_AT_ONCE", 2)
    monkeypatch.setattr(retention, "_ROUNDS_AT_ONCE", 1)
    monkeypatch.setattr(stored, "take_turn", audit_first)
    server.skip(3600)
    assert len(steps) > 6
    sql(server.database, f"UPDATE results SET win_before = win_before + 1 WHERE table_id = {poker.id}")
    with pytest.raises(AssertionError, match="their ledger entries and rounds there come to"):
        server.audit()
