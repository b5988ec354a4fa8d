"""Bytes stored for each round of five players: python -m benchmarks.storage"""

from contextlib import closing

from sqlalchemy import func, select, text

from benchmarks import servers, wrk
from benchmarks.population import GAMES, populate
from croupier.storage.database import Database
from croupier.storage.schema import events, rounds

_FILE_SIZE = text("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
_RECORDS = select(func.count(), func.avg(func.length(rounds.c.record)))
_EVENTS = text(
    f"SELECT sum(pgsize) FROM dbstat WHERE name IN (SELECT name FROM sqlite_schema WHERE tbl_name = '{events.name}')"
)


def main() -> None:
    for game in GAMES:
        with servers.sqlite() as url, closing(Database(url)) as database:
            tables = populate(url, [game] * 48)
            with database.reading() as connection:
                before, told_before = connection.scalar(_FILE_SIZE), connection.scalar(_EVENTS)
            with servers.croupier(url) as server:
                wrk.moves(server, url, 10, tables)
            with database.reading() as connection:
                grown, (count, record) = connection.scalar(_FILE_SIZE) - before, connection.execute(_RECORDS).one()
                told = connection.scalar(_EVENTS) - told_before
        kept = f"{record:5.0f} bytes of history, {(grown - told) / count:5.0f} with the ledger and indexes"
        print(f"{game:10}{kept}, and {told / count:5.0f} of events, over {count} rounds")


if __name__ == "__main__":
    main()
