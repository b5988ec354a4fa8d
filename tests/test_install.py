"""Croupier works when it is installed outside the checkout. Slow, and needs PyPI: set CROUPIER_TEST_INSTALL."""

import os
import re
import subprocess
import sys

import pexpect
import pytest

from tests.kit import ROOT, Server, clean_environment

pytestmark = pytest.mark.skipif("CROUPIER_TEST_INSTALL" not in os.environ, reason="CROUPIER_TEST_INSTALL is not set")


def run(*command, cwd, **settings):
    environment = clean_environment(**settings)
    result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True, timeout=900)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(params=["wheel", "git"])
def programs(request, tmp_path):
    source = f"git+{ROOT.as_uri()}"
    if request.param == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT, cwd=tmp_path)
        (source,) = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    run("venv/bin/pip", "install", "--quiet", "--constraint", ROOT / "constraints.txt", source, cwd=tmp_path)
    return tmp_path / "venv/bin"


def test_an_installed_croupier_migrates_plays_and_verifies(tmp_path, programs):
    with Server(tmp_path, command=[programs / "croupier", "serve"]) as server:
        (player,) = server.table().players
        player.do("bet/10")
        player.do("stand")
        url = f"{server.url}/v1/rounds/{player.view()['RoundId']}"
        assert "is verified" in run(programs / "croupier", "verify", url, cwd=tmp_path)
        for page in ("/", "/docs"):
            assets = re.findall(r'(?:src|href)="(/[^"]+)"', server.http.get(server.url + page).text)
            assert assets and all(server.http.get(server.url + asset).is_success for asset in assets)
        for script in (ROOT / "app/croupier/web").rglob("*.js"):
            assert server.http.get(f"{server.url}/static/{script.relative_to(ROOT / 'app/croupier/web')}").is_success
        run(programs / "python", ROOT / "examples/blackjack_bot.py", cwd=tmp_path, url=server.url)
        assert "Every coin" in run(programs / "croupier", "audit", cwd=tmp_path)
    with pexpect.spawn(str(programs / "croupier"), ["play", "craps"], cwd=tmp_path, timeout=90) as terminal:
        terminal.expect("(?i)would you like to play")
        terminal.sendline("yes")
        terminal.expect("(?i)how many")
        terminal.sendeof()
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 0
