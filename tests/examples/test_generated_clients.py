"""The clients that openapi-generator makes of the document play a round of each game."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest

from tests.kit import ROOT, clean_environment, require

pytestmark = pytest.mark.skipif("CROUPIER_TEST_INSTALL" not in os.environ, reason="CROUPIER_TEST_INSTALL is not set")

RESULTS = "10 5 1 error\n"
"""What each program prints: the winnings in each game, and the `status` of a refusal."""


def run(*command, cwd):
    # Java's quick compiler halves the time of so short a run.
    environment = clean_environment() | {"NO_PROXY": "*", "JAVA_OPTS": "-XX:TieredStopAtLevel=1"}
    result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stdout[-4000:] + result.stderr[-4000:]
    return result.stdout


def generate(generator, folder):
    require(shutil.which("java"), "Java")
    require(find_spec("openapi_generator_cli"), "openapi-generator-cli")
    program = (sys.executable, "-c", "import openapi_generator_cli; openapi_generator_cli.cli()")
    log = run(*program, "generate", "-g", generator, "-i", ROOT / "openapi/openapi.json", "-o", folder, cwd=ROOT)
    assert " ERROR " not in log


def test_the_python_client_plays(sqlite_casino, tmp_path):
    generate("python", tmp_path)
    shutil.copy(ROOT / "tests/examples/generated/play.py", tmp_path)
    assert run(sys.executable, "play.py", sqlite_casino.url, cwd=tmp_path) == RESULTS


def test_the_typescript_client_compiles_and_plays(sqlite_casino, tmp_path):
    tsc = ROOT / "tests/node/node_modules/.bin/tsc"
    require(shutil.which("node") and tsc.exists(), "tsc (npm ci in tests/node)")
    generate("typescript-fetch", tmp_path / "client")
    shutil.copy(ROOT / "tests/examples/generated/play.ts", tmp_path)
    run(tsc, "--strict", "--skipLibCheck", "--target", "es2022", "--module", "commonjs", "play.ts", cwd=tmp_path)
    assert run("node", "play.js", sqlite_casino.url, cwd=tmp_path) == RESULTS
