"""Bytes stored for each round of five players: python -m benchmarks.storage"""

from contextlib import closing

from sqlalchemy import func, select, text

from benchmarks import servers, wrk
from benchmarks.population import GAMES, populate
from croupier.storage.database import Database
from croupier.storage.schema import rounds

_FILE_SIZE = text("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
_RECORDS = select(func.count(), func.avg(func.length(rounds.c.record)))


def main() -> None:
    for game in GAMES:
        with servers.sqlite() as url, closing(Database(url)) as database:
            tables = populate(url, [game] * 48)
            with database.reading() as connection:
                before = connection.scalar(_FILE_SIZE)
            with servers.croupier(url) as server:
                wrk.moves(server, url, 10, tables)
            with database.reading() as connection:
                grown, (count, record) = connection.scalar(_FILE_SIZE) - before, connection.execute(_RECORDS).one()
        print(f"{game:10}{record:5.0f} bytes of history, {grown / count:5.0f} in all, over {count} rounds")


if __name__ == "__main__":
    main()
