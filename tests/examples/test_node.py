"""The Postman collection and the OpenAPI document, in the tools that people use them with."""

import json
import re
import shutil
import subprocess

from tests.kit import ROOT, InProcess, clean_environment, require

NODE = ROOT / "tests/node"


def run(tool, *arguments, cwd, **settings):
    program = NODE / "node_modules/.bin" / tool
    require(shutil.which("node") and program.exists(), f"{tool} (npm ci in tests/node)")
    environment = clean_environment(**settings) | {"NO_PROXY": "*"}
    result = subprocess.run(
        [program, *arguments], cwd=cwd, env=environment, capture_output=True, text=True, timeout=120
    )
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_postman_collection_runs_from_the_top_with_and_without_the_admin_key(tmp_path):
    def run_collection(**variables):
        """The assertions that passed, and the paths that were called."""
        given = [word for name, value in variables.items() for word in ("--env-var", f"{name}={value}")]
        reporting = ("--reporters", "cli,json", "--reporter-json-export", "report.json")
        run("newman", "run", ROOT / "openapi/croupier.postman_collection.json", *given, *reporting, cwd=tmp_path)
        executions = json.loads((tmp_path / "report.json").read_text())["run"]["executions"]
        sent = [each for each in executions if "response" in each]
        paths = {"/" + "/".join(each["request"]["url"]["path"]) for each in sent}
        return {test["assertion"] for each in sent for test in each["assertions"]}, paths

    key = "a-key-that-only-this-test-uses"
    with InProcess(tmp_path, admin_key=key) as server:
        as_player, players_paths = run_collection(baseUrl=server.url)
        as_admin, all_paths = run_collection(baseUrl=server.url, adminKey=key, newSeason="true")
        document = server.http.get(f"{server.url}/openapi.json").json()
    ends = {"the blackjack round is settled", "the pass line is settled", "the hand is shown down"}
    ends |= {"the view brings the bet", "the first event is the join", "a ticket is given"}
    ends |= {"the closed table is empty", "the standings settle the hand", "the rival's name is gone"}
    assert as_player >= ends
    assert as_admin >= ends | {"the coins have arrived", "the erasure is logged"}
    assert not any("/admin/" in path for path in players_paths)

    covered = {re.sub(r"/\d+", "/{}", path) for path in all_paths}
    for tag in ("hosts", "records", "admin"):
        routes = {
            re.sub("{[^}]+}", "{}", path)
            for path, operations in document["paths"].items()
            if any(tag in operation["tags"] for operation in operations.values())
        }
        assert set() < routes <= covered


def test_a_typescript_client_generated_from_the_openapi_document_compiles(tmp_path):
    run("openapi-typescript", ROOT / "openapi/openapi.json", "--output", "schema.ts", cwd=tmp_path)
    for name in ("client.ts", "package.json", "tsconfig.json"):
        shutil.copy(NODE / name, tmp_path)
    (tmp_path / "node_modules").symlink_to(NODE / "node_modules")
    run("tsc", cwd=tmp_path)
