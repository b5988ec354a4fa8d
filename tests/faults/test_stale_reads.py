"""On SQLite the writer trusts the cache, so a stale row in it would undo an answered move."""

import asyncio
import threading
from contextlib import closing

from croupier.service.services import Services
from croupier.service.transactions.writer import Command
from croupier.settings import Settings
from croupier.storage import migrate
from croupier.storage.database import Database


def test_a_slow_read_does_not_refill_a_cache_that_was_cleared_for_a_commit_in_doubt(tmp_path, monkeypatch):
    has_read, may_return = threading.Event(), threading.Event()

    async def play(services):
        load = services.cache.load_accounts

        def slow_load(*arguments, **options):
            found = load(*arguments, **options)
            if not has_read.is_set():
                has_read.set()
                may_return.wait(30)
            return found

        ann = await services.players.register("ann", "Secret#123", firstname="A", lastname="B", mail="a@example.com")
        grant = Command(lambda work: work.grant(ann, 1, "Refill"), (ann,))
        services.cache.clear()
        monkeypatch.setattr(services.cache, "load_accounts", slow_load)
        slow_read = asyncio.create_task(services.reader.account(ann))
        await asyncio.to_thread(has_read.wait, 30)
        await services.writer.submit(grant)
        services.cache.clear()
        may_return.set()
        assert (await slow_read).balance == 1000
        await services.writer.submit(grant)
        assert (await services.reader.account(ann)).balance == 1002

    async def run(services):
        async with services.running():
            await play(services)

    with closing(Database(f"sqlite:///{tmp_path / 'croupier.db'}")) as database:
        migrate.upgrade(database)
        asyncio.run(run(Services(Settings(starting_coins=1000), database)))
