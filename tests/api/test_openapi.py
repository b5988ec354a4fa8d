"""The OpenAPI document is current, and the server keeps to it whatever it is sent."""

import json
import os
import subprocess
import sys

import jsonschema_rs
import pytest

from croupier.main import openapi_document
from tests.kit import ROOT, InProcess, ok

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
            (content,) = operation["responses"]["200"]["content"].values()
            assert operation["description"] and content["schema"] and {"example", "examples"} & set(content), path
            assert "422" not in operation["responses"]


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
