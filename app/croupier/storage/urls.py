"""Reads the URL of a database."""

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


def parse_url(text: str) -> URL:
    try:
        url = make_url(text)
        url = url.set(drivername=_DRIVERS[url.drivername])
    except (exc.ArgumentError, KeyError, ValueError):
        raise SetupError("database must look like sqlite:///croupier.db or postgresql://user@host/name") from None
    if url.drivername == "sqlite":
        if url.database in (None, "", ":memory:") or url.host or url.query:
            raise SetupError("a SQLite database must be a file, such as sqlite:///croupier.db; or try --sandbox")
        return url
    # The rest of such a password would be taken for the host, and then looked up and printed.
    if url.password and "@" in f"{url.host}{url.database}{'' if url.database else url.query}":
        raise SetupError("an @ in the database's password must be written %40")
    return url.set(query={**_POSTGRES_PATIENCE, **url.query})
