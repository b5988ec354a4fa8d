"""What differs on Windows, simulated."""

import asyncio
import mimetypes
import socket
import sys
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

from croupier import Settings, create_app, server
from croupier.api.http.connections import MAX_CONNECTIONS, Connections
from croupier.api.http.transport import JoiningTransport


def test_pages_keep_their_types_whatever_the_registry_says(monkeypatch):
    mimetypes.init()
    for suffix in (".js", ".css", ".html"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type("page.js")[0] == "text/plain"
    with TestClient(create_app(Settings(sandbox=True))) as http:
        paths = ("/", "/docs/assets/swagger-ui.css", "/docs/assets/swagger-ui-bundle.js")
        types = [http.head(path).headers["Content-Type"].partition(";")[0] for path in paths]
    assert types == ["text/html", "text/css", "text/javascript"]


def test_without_uvloop_answers_are_not_held_to_fill_a_packet():
    async def no_delay(accepted):
        transport, _ = await asyncio.get_running_loop().connect_accepted_socket(asyncio.Protocol, accepted)
        joining = JoiningTransport(transport)
        try:
            return accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
        finally:
            joining.close()

    with socket.create_server(("127.0.0.1", 0)) as listening, socket.create_connection(listening.getsockname()):
        assert asyncio.run(no_delay(listening.accept()[0]))


@pytest.mark.parametrize(("shared", "most"), [(True, 384), (False, MAX_CONNECTIONS)])
def test_postgresql_gets_the_loop_that_psycopg_needs_and_no_more_sockets_than_it_takes(monkeypatch, shared, most):
    with monkeypatch.context() as patched:
        patched.setattr(sys, "platform", "win32")
        loop = server._event_loop(SimpleNamespace(shared=shared))
        assert server._allow_many_connections(loop) == most
    factory = server.http_config(None, Connections(), loop=loop).get_loop_factory()
    assert (factory is asyncio.SelectorEventLoop) == shared
