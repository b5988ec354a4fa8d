"""The OpenAPI document is current, and the server keeps to it whatever it is sent."""

import copy
import json
import os
import subprocess
import sys

import jsonschema_rs
import pytest

from croupier.main import openapi_document
from tests.error_codes import unlisted_codes
from tests.kit import ROOT, InProcess, ok, until

DOCUMENT = json.loads((ROOT / "openapi/openapi.json").read_text())
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_the_committed_document_is_current():
    assert json.loads(json.dumps(openapi_document())) == DOCUMENT, "run scripts/generate"


def test_each_example_fits_its_schema():
    for name, example in DOCUMENT["components"]["examples"].items():
        jsonschema_rs.validate({"$ref": f"#/components/schemas/{name}", **DOCUMENT}, example["value"])


def test_each_route_is_described_with_an_example():
    for path, operations in DOCUMENT["paths"].items():
        for operation in operations.values():
            assert operation["description"] and operation["responses"]["200"]["content"], path
            for content in operation["responses"]["200"]["content"].values():
                assert content["schema"] and {"example", "examples"} & set(content), path
            assert "422" not in operation["responses"]


def test_each_route_lists_all_its_error_codes_under_their_statuses():
    for path, operations in DOCUMENT["paths"].items():
        for operation in operations.values():
            for status, codes in operation["x-error-codes"].items():
                assert "*" not in codes, f"{path} does not declare its codes"
                assert all(f"`{code}`" in operation["responses"][status]["description"] for code in codes)


def test_a_route_lists_no_code_of_another():
    def refusals(path):
        return set(DOCUMENT["paths"][f"/v1/{path}"]["get"]["x-error-codes"]["400"]) - {"bad_input", "prefetch"}

    assert refusals("games") == set()
    assert refusals("player/{playerid}/stand") == {"no_seat", "no_hand", "not_dealt"}
    assert refusals("player/{playerid}/poker/sitOut") == {"no_seat"}


def test_a_code_that_its_route_does_not_list_is_found_in_the_log(sqlite_casino):
    assert sqlite_casino.player().refused("hit").code == "no_seat"
    document = copy.deepcopy(DOCUMENT)
    document["paths"]["/v1/player/{playerid}/hit"]["get"]["x-error-codes"]["400"].remove("no_seat")
    found = until(lambda: unlisted_codes(document, sqlite_casino.log.read_text()))
    assert found == ["GET /v1/player/{playerid}/hit: 400 no_seat"]


def test_null_is_never_a_type_of_its_own():
    assert '"type": "null"' not in json.dumps(DOCUMENT)


@pytest.mark.parametrize(
    ("name", "key", "fits", "does_not_fit"),
    [
        ("BetAnswer", "error", [None], ["", 0]),
        ("CrapsDiceAction", "Min", [None], ["", 0]),
        ("PokerView", "ToAct", [None, 1], ["", {}]),
        ("PokerView", "You", [None], [0, {}]),
    ],
)
def test_the_spellings_of_null_let_nothing_else_through(name, key, fits, does_not_fit):
    schema = {"$ref": f"#/components/schemas/{name}/properties/{key}", **DOCUMENT}
    assert [each for each in fits + does_not_fit if jsonschema_rs.is_valid(schema, each)] == fits


@pytest.mark.slow
@pytest.mark.parametrize("seated", [False, True])
def test_schemathesis_finds_nothing(tmp_path, database, seated):
    with InProcess(tmp_path, database, sandbox=True) as server:
        config = ""
        if seated:
            # As a player in mid-round at every game, so that moves reach the rules.
            player, other = server.player(10**6), server.player(10**6)
            for game, opening in (("blackjack", "bet/10"), ("craps", "bet/10"), ("poker", "deal")):
                table = player.create(game)
                for each in (player, other):
                    each.join(table)
                ok(player.send(opening))
            config = f'headers = {{ Authorization = "Bearer {player.token}" }}\n[parameters]\nplayerid = {player.id}\n'
        (tmp_path / "schemathesis.toml").write_text(config)
        # Streams and waits are long by design; the rest would end the seats or the token that the run depends on.
        left_out = "(stream|refresh|leave|logout|clock|tables/.tableid.)$" if seated else "(stream|tables/.tableid.)$"
        command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json", "--checks", CHECKS]
        command += ["--exclude-path-regex", left_out, "--seed", "1"]
        command += ["--phases", "examples,fuzzing", "--max-examples", "10", "--suppress-health-check", "all"]
        command += ["--generation-database", "none"]
        # Hypothesis keeps its tables of Unicode there, which take seconds to build.
        environment = os.environ | {"HYPOTHESIS_STORAGE_DIRECTORY": str(ROOT / ".hypothesis")}
        result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=900)
        assert result.returncode == 0, result.stdout[-6000:] + result.stderr[-2000:]
        server.audit()
