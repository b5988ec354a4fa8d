import gc
import json
import signal
from contextlib import ExitStack
from functools import cache

import pytest

pytest.register_assert_rewrite(
    "tests.faults.crowd",
    "tests.faults.field",
    "tests.faults.tools",
    "tests.kit",
    "tests.rules.machine",
    "tests.rules.picture",
)

from tests.error_codes import unlisted_codes  # noqa: E402
from tests.kit import ROOT, InProcess, Server, require  # noqa: E402
from tests.postgres import Cluster, find_programs  # noqa: E402

DATABASES = ["sqlite", "postgresql"]
QUICK_FOLDERS = ["api", "rules"]


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only the rules and the API, in process and on SQLite")


def pytest_configure():
    # With the server and the referees imported, the default has the collector walk them all far too often.
    gc.set_threshold(50_000, 20, 20)
    # A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_ignore_collect(collection_path, config):
    if config.option.quick and collection_path.parent == ROOT / "tests" and collection_path.name not in QUICK_FOLDERS:
        return True
    return None


def is_quick(item):
    parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
    on_postgres = "postgres" in item.fixturenames or "postgresql" in parameters
    return not (on_postgres or item.get_closest_marker("slow"))


def pytest_collection_modifyitems(config, items):
    if config.option.quick:
        config.hook.pytest_deselected(items=[item for item in items if not is_quick(item)])
        items[:] = filter(is_quick, items)


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """One more than there are cores for the whole suite, so that a test which waits for a timeout idles no core."""
    return (yield) + (not config.option.quick)


@pytest.fixture(scope="session", autouse=True)
def _error_codes_are_listed(tmp_path_factory):
    """Once every server has stopped: none may have answered a code that its route does not list."""
    yield
    document = json.loads((ROOT / "openapi/openapi.json").read_text())
    logs = tmp_path_factory.getbasetemp().glob("*/server-*.log")
    unlisted = {each for log in logs for each in unlisted_codes(document, log.read_text(errors="replace"))}
    assert not unlisted, "declare these with @refuses, and run scripts/generate"


@pytest.fixture(scope="session")
def _cluster():
    """Started when first called for, and stopped after every fixture that might call."""
    with ExitStack() as stack:
        yield cache(lambda: stack.enter_context(Cluster(require(find_programs(), "PostgreSQL"))))


@pytest.fixture(scope="session")
def postgres(_cluster):
    return _cluster()


@pytest.fixture(params=DATABASES)
def database(request, tmp_path):
    """The URL of an empty database of each kind, for a test that starts its own `Server`."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'croupier.db'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(scope="session")
def _sandboxes(pytestconfig, tmp_path_factory, _cluster):
    """Servers by kind of database, each started when first needed and audited at the end."""
    servers, runner = {}, InProcess if pytestconfig.option.quick else Server
    with ExitStack() as stack:

        def sandbox(kind):
            if kind not in servers:
                url = _cluster().new_database() if kind == "postgresql" else None
                servers[kind] = stack.enter_context(runner(tmp_path_factory.mktemp("casino"), url, sandbox=True))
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
