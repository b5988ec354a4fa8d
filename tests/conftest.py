from contextlib import ExitStack

import pytest

pytest.register_assert_rewrite("tests.kit", "tests.rules.machine")

from tests.kit import Server, require  # noqa: E402
from tests.postgres import Cluster, find_programs  # noqa: E402

DATABASES = ["sqlite", "postgresql"]


@pytest.fixture(scope="session")
def postgres():
    with Cluster(require(find_programs(), "PostgreSQL")) as cluster:
        yield cluster


@pytest.fixture(params=DATABASES)
def database(request, tmp_path):
    """The URL of an empty database of each kind, for a test that starts its own `Server`."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'croupier.db'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(scope="session")
def _sandboxes(tmp_path_factory):
    """Servers by kind of database, each started when first needed and audited at the end."""
    servers = {}
    with ExitStack() as stack:

        def sandbox(kind):
            if kind not in servers:
                url = None
                if kind == "postgresql":
                    # A cluster of its own, which is sure to outlive it.
                    url = stack.enter_context(Cluster(require(find_programs(), "PostgreSQL"))).new_database()
                servers[kind] = stack.enter_context(Server(tmp_path_factory.mktemp("casino"), url, sandbox=True))
            return servers[kind]

        yield sandbox
        for server in servers.values():
            server.audit()
            assert "Traceback" not in server.log.read_text()


@pytest.fixture(params=DATABASES)
def casino(request, _sandboxes):
    """A sandbox server that tests share, once on each database (`-k sqlite` runs one). Ids do not start at 1."""
    return _sandboxes(request.param)


@pytest.fixture
def sqlite_casino(_sandboxes):
    """The same, on SQLite alone: for tests of clients, where the database is beside the point."""
    return _sandboxes("sqlite")
