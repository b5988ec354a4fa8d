"""The Postman collection and the OpenAPI document, in the tools that people use them with."""

import json
import shutil
import subprocess

from tests.kit import ROOT, clean_environment, require

NODE = ROOT / "tests/node"


def run(tool, *arguments, cwd, **settings):
    program = NODE / "node_modules/.bin" / tool
    require(shutil.which("node") and program.exists(), f"{tool} (npm ci in tests/node)")
    environment = clean_environment(**settings) | {"NO_PROXY": "*"}
    result = subprocess.run(
        [program, *arguments], cwd=cwd, env=environment, capture_output=True, text=True, timeout=120
    )
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_postman_collection_settles_a_round_of_each_game(sqlite_casino, tmp_path):
    collection = ROOT / "openapi/croupier.postman_collection.json"
    reporting = ("--reporters", "cli,json", "--reporter-json-export", "report.json")
    run("newman", "run", collection, "--env-var", f"baseUrl={sqlite_casino.url}", "-n", "2", *reporting, cwd=tmp_path)
    requests = json.loads((tmp_path / "report.json").read_text())["run"]["executions"]
    passed = {(each["cursor"]["iteration"], test["assertion"]) for each in requests for test in each["assertions"]}
    ends = ("the blackjack round is settled", "the pass line is settled", "the hand is shown down")
    ends += ("the view brings the bet", "the first event is the join", "a ticket is given")
    assert passed >= {(iteration, end) for iteration in (0, 1) for end in ends}


def test_a_typescript_client_generated_from_the_openapi_document_compiles(tmp_path):
    run("openapi-typescript", ROOT / "openapi/openapi.json", "--output", "schema.ts", cwd=tmp_path)
    for name in ("client.ts", "package.json", "tsconfig.json"):
        shutil.copy(NODE / name, tmp_path)
    (tmp_path / "node_modules").symlink_to(NODE / "node_modules")
    run("tsc", cwd=tmp_path)
