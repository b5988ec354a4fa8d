"""Croupier works when it is installed outside the checkout. Slow, and needs PyPI: set CROUPIER_TEST_INSTALL."""

import os
import re
import subprocess
import sys
import zipfile

import pexpect
import pytest

from tests.kit import ROOT, Server, clean_environment, ok
from tests.packages import ROULETTE

WEB = ROOT / "app/croupier/web"

pytestmark = pytest.mark.skipif("CROUPIER_TEST_INSTALL" not in os.environ, reason="CROUPIER_TEST_INSTALL is not set")


def run(*command, cwd, **settings):
    environment = clean_environment(**settings)
    result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True, timeout=900)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def pip(programs, *arguments):
    run(programs / "pip", "--quiet", *arguments, cwd=programs)


def install(programs, source):
    pip(programs, "uninstall", "--yes", "croupier")
    pip(programs, "install", "--constraint", ROOT / "constraints.txt", source)


def build_wheel(folder):
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT, cwd=folder)
    (wheel,) = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name.partition("/")[0] for name in archive.namelist() if ".dist-info/" not in name} == {"croupier"}
    return wheel


def check_the_server(folder, programs):
    with Server(folder, command=[programs / "croupier", "serve"]) as server:
        for game in ("blackjack", "craps", "poker"):
            assert "Balance" in run(programs / "python", ROOT / f"examples/{game}_bot.py", cwd=folder, url=server.url)
        url = f"{server.url}/v1/rounds/{ok(server.http.get('/tables/1/rounds'))['rounds'][0]['Id']}"
        assert "is verified" in run(programs / "croupier", "verify", url, cwd=folder)
        for page in ("/", "/docs"):
            assets = re.findall(r'(?:src|href)="([^"]+)"', server.http.get(server.url + page).text)
            assert assets and all(server.http.get(f"{server.url}/{asset}").is_success for asset in assets)
        for script in WEB.rglob("*.js"):
            assert server.http.get(f"{server.url}/static/{script.relative_to(WEB)}").is_success
        assert "Every coin" in run(programs / "croupier", "audit", cwd=folder)

        # Most FastAPI projects have one of these.
        program = "from croupier import Client; print(len(Client().tables()))"
        for script, beside in (("app.py", "app.py"), ("main.py", "app/__init__.py")):
            project = folder / f"with-{script}"
            (project / beside).parent.mkdir(parents=True)
            (project / beside).touch()
            (project / script).write_text(program)
            assert run(programs / "python", script, cwd=project, url=server.url) == "3\n"

    with pexpect.spawn(str(programs / "croupier"), ["play", "craps"], cwd=project, timeout=90) as terminal:
        terminal.expect("(?i)would you like to play")
        terminal.sendline("yes")
        terminal.expect("(?i)how many")
        terminal.sendeof()
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 0


def check_roulette(folder, programs):
    pip(programs, "install", ROULETTE)
    with Server(folder, command=[programs / "croupier", "serve"]) as server:
        (player,) = server.table("roulette").players
        player.do("bet/10", on="red")
        url = f"{server.url}/v1/rounds/{player.do('spin')['RoundId']}"
        assert "is verified" in run(programs / "croupier", "verify", url, cwd=folder)
        player.do("bet/7", on="odd")
        assert server.http.get(f"{server.url}/static/js/games/roulette/index.js").is_success
        assert "roulette" in run(programs / "croupier", "play", "--help", cwd=folder)
        assert "7 on tables" in run(programs / "croupier", "audit", cwd=folder)

    pip(programs, "uninstall", "--yes", "croupier-roulette")
    with Server(folder, command=[programs / "croupier", "serve"]) as server:
        server.player().create("craps")
        assert [table["Game"] for table in ok(server.http.get("/tables"))["tables"]] == ["craps"]
        assert "7 on tables" in run(programs / "croupier", "audit", cwd=folder)


def test_croupier_installs_from_a_wheel_or_from_git_and_takes_a_game(tmp_path, tmp_path_factory):
    """All in one virtual environment, since its libraries are slow to install."""
    run(sys.executable, "-m", "venv", tmp_path, cwd=tmp_path)
    new, programs = tmp_path_factory.mktemp, tmp_path / "bin"
    for source in (f"git+{ROOT.as_uri()}", build_wheel(new("dist"))):
        install(programs, source)
        check_the_server(new("server"), programs)
    check_roulette(new("roulette"), programs)
