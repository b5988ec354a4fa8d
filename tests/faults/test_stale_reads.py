"""On SQLite the writer trusts the cache, so a stale row in it would undo an answered move."""

import asyncio
import threading
from contextlib import closing

from croupier.service.services import Casino
from croupier.service.transactions.writer import Command
from croupier.settings import Settings
from croupier.storage import migrate
from croupier.storage.database import Database


def test_a_slow_read_does_not_refill_a_cache_that_was_cleared_for_a_commit_in_doubt(tmp_path, monkeypatch):
    has_read, may_return = threading.Event(), threading.Event()

    async def play(casino):
        load = casino.cache.load_accounts

        def slow_load(*arguments, **options):
            found = load(*arguments, **options)
            if not has_read.is_set():
                has_read.set()
                may_return.wait(30)
            return found

        ann = await casino.players.register("ann", "Secret#123", firstname="A", lastname="B", mail="a@example.com")
        grant = Command(lambda books: books.grant(ann, 1, "Refill"), (ann,))
        casino.cache.clear()
        monkeypatch.setattr(casino.cache, "load_accounts", slow_load)
        slow_read = asyncio.create_task(casino.reader.account(ann))
        await asyncio.to_thread(has_read.wait, 30)
        await casino.writer.submit(grant)
        casino.cache.clear()
        may_return.set()
        assert (await slow_read).balance == 1000
        await casino.writer.submit(grant)
        assert (await casino.reader.account(ann)).balance == 1002

    async def run(casino):
        async with casino.running():
            await play(casino)

    with closing(Database(f"sqlite:///{tmp_path / 'croupier.db'}")) as database:
        migrate.upgrade(database)
        asyncio.run(run(Casino(Settings(starting_coins=1000), database)))
