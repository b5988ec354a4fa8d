import pytest

from croupier import AsyncClient, Client
from tests.client.either import running
from tests.client.relay import ClientRelay
from tests.kit import Server
from tests.packages import with_roulette


@pytest.fixture(params=[Client, AsyncClient])
def either(request):
    with running(request.param) as either:
        yield either


@pytest.fixture
def relay(sqlite_casino):
    with ClientRelay(sqlite_casino) as relay:
        yield relay


@pytest.fixture(scope="session")
def roulette_casino(tmp_path_factory):
    """A sandbox server that has the example roulette package installed."""
    folder = tmp_path_factory.mktemp("roulette")
    with Server(folder, variables=with_roulette(folder), sandbox=True) as server:
        yield server
    assert "Traceback" not in server.log.read_text()
