"""The programs in the manual run as they are printed."""

import re

import pytest
from fastapi.testclient import TestClient

from croupier.plugin import Simulator
from croupier_roulette.game import Roulette
from tests.kit import ROOT, ok


def run_block(page, holding, **names):
    blocks = re.findall(r"^```python\n(.*?)^```", (ROOT / "docs" / page).read_text(), re.DOTALL | re.MULTILINE)
    (block,) = (each for each in blocks if holding in each)
    exec(block, names)
    return names


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_adding_a_route_and_middleware():
    with TestClient(run_block("embedding.md", "/v1/news")["app"]) as http:
        assert "headline" in http.get("/v1/news").json()
        assert http.get("/v1/tables").headers["X-House"] == "example.com"


def test_mounting():
    with TestClient(run_block("embedding.md", "app.mount")["app"]) as http:
        assert ok(http.get("/casino/v1/tables")) == {"tables": []}


def test_the_manuals_own_tests():
    assert run_block("embedding.md", "TestClient")["http"].app.title == "Croupier"
    assert run_block("games.md", "Simulator", Simulator=Simulator, Roulette=Roulette)["table"].rounds
