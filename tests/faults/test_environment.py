"""Variables and URLs as other systems write them."""

import json
import os
import socket
from contextlib import closing, contextmanager
from unittest import mock
from urllib.parse import quote

import psycopg
import pytest

from croupier import Settings, create_app
from croupier.errors import SetupError
from croupier.settings import ignored_variables
from croupier.storage import migrate
from croupier.storage.database import Database
from tests.faults.commands import command, complaint, succeeds
from tests.faults.tools import NO_CLOCKS
from tests.kit import InProcess, Server, clean_environment

KUBERNETES = {
    "port": "tcp://127.0.0.1:80",
    "service_host": "127.0.0.1",
    "service_port": "80",
    "service_port_http": "80",
    "port_80_tcp": "tcp://127.0.0.1:80",
    "port_80_tcp_addr": "127.0.0.1",
    "port_80_tcp_port": "80",
    "port_80_tcp_proto": "tcp",
    "database_port": "tcp://127.0.0.1:5432",
    "database_service_host": "127.0.0.1",
    "database_port_5432_tcp_addr": "127.0.0.1",
}


def variables(**settings):
    return mock.patch.dict(os.environ, clean_environment(**settings), clear=True)


def warnings(**settings):
    with variables(**settings):
        return list(ignored_variables(Settings()))


@contextmanager
def dead_port():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        yield closed.getsockname()[1]


def test_a_misspelt_variable_is_named_with_the_nearest_setting_and_without_its_value():
    assert warnings(starting_coin=5, zzz="hunter2") == [
        "CROUPIER_STARTING_COIN is not a setting, and is ignored; did you mean CROUPIER_STARTING_COINS?",
        "CROUPIER_ZZZ is not a setting, and is ignored",
    ]
    assert "CROUPIER_DATABASE_PORT is not a setting" in warnings(database_port=5432)[0]


def test_the_variables_of_kubernetes_the_client_and_the_tests_are_no_misspellings():
    assert warnings(**KUBERNETES | {"port": 80}, url="localhost", test_kills=3, pluribus="hands") == []


def test_the_port_that_kubernetes_sets_is_ignored_with_a_warning():
    (warning,) = warnings(**KUBERNETES)
    assert "Kubernetes" in warning and "the port is 54540 unless you give --port" in warning
    with variables(**KUBERNETES):
        assert list(ignored_variables(Settings(port=80))) == []
    assert "--port cannot be 'tcp://" in complaint("serve", "--port", KUBERNETES["port"], status=2)


def test_a_server_logs_its_warnings_and_starts(tmp_path):
    with Server(tmp_path, starting_coin=5) as server:
        assert server.player().balance() == 1000
        first = json.loads(server.log.read_text().splitlines()[0])
    assert (first["level"], "did you mean CROUPIER_STARTING_COINS?" in first["message"]) == ("warning", True)


def test_an_embedder_that_reads_the_variables_is_warned_too(capfd):
    with variables(prot=80):
        create_app()
    assert "did you mean CROUPIER_PORT?" in capfd.readouterr().err


def test_no_command_fails_over_a_setting_that_it_does_not_use(tmp_path):
    url = f"sqlite:///{tmp_path / 'croupier.db'}"
    with closing(Database(url)) as database:
        migrate.upgrade(database)
    saved = tmp_path / "saved.db"
    for arguments in (["audit"], ["backup", saved], ["restore", saved], ["reseed"]):
        succeeds(*arguments, database=url, **KUBERNETES, workers="many", trusted_proxies="localhost")
    result = command("audit", "--database", url, databse=url)
    assert (result.returncode, "did you mean CROUPIER_DATABASE?" in result.stderr) == (0, True)


@pytest.mark.parametrize("entry", ["localhost", "127.0.0.1:80", "10.0.0.1/8", "[::1]", "*", "10.0.0.1 10.0.0.2"])
def test_a_proxy_that_is_no_address_is_refused(entry):
    line = complaint("serve", trusted_proxies=f"127.0.0.1,{entry}", workers=2, sandbox=True, status=2)
    assert "CROUPIER_TRUSTED_PROXIES cannot be" in line and f": {entry} is not an address" in line


@pytest.mark.parametrize("proxies", ["*", "127.0.0.1", "::1, 10.0.0.0/8,fd00::/8,"])
def test_addresses_and_networks_are_proxies(proxies):
    assert Settings(trusted_proxies=proxies).trusted_proxies == proxies


@pytest.mark.parametrize(
    "form",
    [
        "127.0.0.1:{dead},127.0.0.1:{port}/{name}?target_session_attrs=read-write",
        "127.0.0.1,127.0.0.1/{name}?port={port}",
        "{folder}:{port}/{name}",
        "{folder}/{name}?port={port}",
        "127.0.0.1:{dead},{folder}:{port}/{name}",
        "/{name}?host={folder}&port={port}",
        "/{name}?host=127.0.0.1,127.0.0.1&port={port}",
    ],
)
def test_the_hosts_that_libpq_takes(postgres, form):
    with dead_port() as dead:
        folder = quote(str(postgres.folder), safe="")
        url = "postgresql://croupier:hunter2@" + form.format(
            dead=dead, port=postgres.port, folder=folder, name="postgres"
        )
        with closing(Database(url)) as database:
            with database.reading() as connection:
                assert connection.exec_driver_sql("SELECT current_user").scalar() == "croupier"
            psycopg.connect(**database.driver_options()).close()
            assert "hunter2" not in str(database)


@pytest.mark.parametrize(
    ("rest", "words"),
    [
        ("hunter2@h1:5432,h2:port/casino", "hosts must look like"),
        ("hunter2@%2/casino", "hosts must look like"),
        ("hunter2@%ff/casino", "hosts must look like"),
        ("hunter2@h1,h2/casino?port=1,2,3", "hosts must look like"),
        ("open@hunter2,x@127.0.0.1/casino", "%40"),
        ("open@hunter2,x/y@127.0.0.1/casino", "%40"),
    ],
)
def test_bad_hosts_are_refused_without_the_password(rest, words):
    with pytest.raises(SetupError, match=words) as raised:
        Database(f"postgresql://croupier:{rest}")
    assert "hunter2" not in str(raised.value)


def test_verify_reaches_this_machine_past_a_proxy(tmp_path, monkeypatch):
    with InProcess(tmp_path) as server, dead_port() as dead:
        (ann,) = server.table("craps", **NO_CLOCKS["craps"]).players
        ann.do("bet/1")
        path = f"/v1/rounds/{ann.do('roll')['RoundId']}"
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        for name in ("http_proxy", "HTTP_PROXY"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{dead}")
        for host in ("localhost", "127.0.0.1"):
            assert "is verified" in succeeds("verify", f"http://{host}:{server.port}{path}")
