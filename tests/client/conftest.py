import pytest

from tests.kit import Server
from tests.packages import with_roulette


@pytest.fixture(scope="session")
def roulette_casino(tmp_path_factory):
    """A sandbox server that has the example roulette package installed."""
    folder = tmp_path_factory.mktemp("roulette")
    with Server(folder, variables=with_roulette(folder), sandbox=True) as server:
        yield server
    assert "Traceback" not in server.log.read_text()
