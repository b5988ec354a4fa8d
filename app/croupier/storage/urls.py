"""Reads the URL of a database."""

import re

from sqlalchemy import URL, exc, make_url

from croupier.errors import SetupError

_DRIVERS = {
    "sqlite": "sqlite",
    "sqlite+pysqlite": "sqlite",
    "postgres": "postgresql+psycopg",
    "postgresql": "postgresql+psycopg",
    "postgresql+psycopg": "postgresql+psycopg",
}
# A peer that vanishes without a word must not hold a request, or a lock, for long.
_POSTGRES_PATIENCE = {
    "connect_timeout": "3",
    "tcp_user_timeout": "10000",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
}
# The user and password end where SQLAlchemy takes them to.
_HOSTS = re.compile(r"postgres[\w+]*://(?:[^:/]*(?::[^@]*)?@)?(?P<hosts>[^/?]*)")
_BAD_HOSTS = "the database's hosts must look like host:5432, host1:5432,host2:5432 or %2Fsocket%2Ffolder"


def parse_url(text: str) -> URL:
    # SQLAlchemy reads neither a list of hosts nor an escaped one.
    found = _HOSTS.match(text)
    hosts = found["hosts"] if found and re.search("[,%]", found["hosts"]) else None
    if found and hosts:
        text = text[: found.start("hosts")] + text[found.end("hosts") :]
    try:
        url = make_url(text)
        url = url.set(drivername=_DRIVERS[url.drivername], host=hosts)
    except (exc.ArgumentError, KeyError, ValueError):
        raise SetupError("database must look like sqlite:///croupier.db or postgresql://user@host/name") from None
    if url.drivername == "sqlite":
        if url.database in (None, "", ":memory:") or url.host or url.query:
            raise SetupError("a SQLite database must be a file, such as sqlite:///croupier.db; or try --sandbox")
        return url
    # The rest of such a password would be taken for the host, and then looked up and printed.
    if url.password and "@" in f"{url.host}{url.database}{'' if url.database else url.query}":
        raise SetupError("an @ in the database's password must be written %40")
    # By default the client takes the database's encoding, and with some could not even ask which that is.
    url = url.set(query={**_POSTGRES_PATIENCE, **url.query, "client_encoding": "utf8"})
    if hosts:
        url = _with_hosts(url, hosts)
    url = _with_a_port_for_each_host(url)
    try:
        url.get_dialect()().create_connect_args(url)
    except exc.ArgumentError:
        raise SetupError(_BAD_HOSTS) from None
    return url


def _with_hosts(url: URL, hosts: str) -> URL:
    """Puts the hosts, as libpq reads them, in the query. The URL's own host then only names the database."""
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    try:
        read = {key: str(value) for key, value in conninfo_to_dict(f"postgresql://{hosts}").items()}
    except (ProgrammingError, UnicodeError):
        raise SetupError(_BAD_HOSTS) from None
    return url.set(query={**read, **url.query})


def _with_a_port_for_each_host(url: URL) -> URL:
    """libpq lets one port stand for all hosts, and SQLAlchemy does not."""
    host, port = url.query.get("host"), url.query.get("port")
    if isinstance(host, str) and isinstance(port, str) and "," not in port:
        return url.update_query_dict({"port": ",".join(port for _ in host.split(","))})
    return url
