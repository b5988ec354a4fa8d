"""Seating and dismissing house bots. The table engine plays them, as one of the table's clocks."""

from collections.abc import Awaitable, Callable, Container
from itertools import count

from croupier.rules.engine import TableEngine, no_seat
from croupier.rules.game import AnyGame
from croupier.rules.refusal import Refusal
from croupier.service.accounts.actions import Action
from croupier.service.errors import Forbidden, NotFound
from croupier.service.tables.play import table_of_game
from croupier.service.tables.viewing import Viewing
from croupier.service.transactions.access import Caller
from croupier.service.transactions.unit_of_work import UnitOfWork
from croupier.service.transactions.writer import Writer
from croupier.storage import accounts
from croupier.storage.accounts import Account

BANKROLL = 10_000

_NAMES = (
    *("Onyx", "Ruby", "Jade", "Opal", "Topaz", "Amber", "Coral", "Flint", "Pearl", "Slate"),
    *("Agate", "Beryl", "Garnet", "Jasper", "Cobalt", "Copper", "Indigo", "Quartz", "Silver", "Zinc"),
)


def free_name(taken: Container[str]) -> str:
    names = (f"{name} Bot{f' {lap}' if lap > 1 else ''}" for lap in count(1) for name in _NAMES)
    return next(name for name in names if name not in taken)


def hire(work: UnitOfWork, name: str) -> int:
    """Takes an idle bot of that name before making one, so that accounts number no more than were seated at once."""
    # The rows of this batch's own accounts may be out of date.
    bot = accounts.lock_idle_bot(work.connection, name, but_not=work.accounts.keys())
    bot = bot or accounts.create(work.connection, work.time_of_day, username=name, firstname="", lastname="", mail="")
    work.accounts[bot.id] = bot
    work.grant(bot.id, BANKROLL - bot.balance, "Welcome")
    return bot.id


class Bots:
    def __init__(self, writer: Writer, viewing: Viewing) -> None:
        self._writer = writer
        self._viewing = viewing

    def add(self, action: Action, game: AnyGame, style: str) -> Awaitable[bytes]:
        def seat_bot(work: UnitOfWork, engine: TableEngine) -> None:
            table = engine.table
            if not game.can_afford(table, 0, BANKROLL):
                raise Refusal("stakes_too_high", f"A bot has {BANKROLL} coins, too few for the stakes at this table")
            name = free_name({seat.username for seat in table.seats})
            # A trial, so that a refusal leaves no account behind.
            trial = work.engine(table)
            trial.balances[0] = BANKROLL
            trial.sit(0, name, style)
            bot = hire(work, name)
            engine.balances[bot] = BANKROLL
            engine.sit(bot, name, style)

        return self._as_host(action, game, seat_bot)

    def remove(self, action: Action, game: AnyGame, bot: int) -> Awaitable[bytes]:
        def dismiss(_work: UnitOfWork, engine: TableEngine) -> None:
            seat = engine.table.seat_of(bot)
            if seat is None:
                raise NotFound("unknown_player", f"There is no bot {bot} at this table")
            if seat.bot_style is None:
                raise Refusal("not_a_bot", f"Player {bot} is a person, not a bot")
            engine.dismiss(bot)

        return self._as_host(action, game, dismiss)

    def _as_host(
        self, action: Action, game: AnyGame, step: Callable[[UnitOfWork, TableEngine], None]
    ) -> Awaitable[bytes]:
        def perform(work: UnitOfWork, account: Account) -> bytes:
            place = action.table or account.table_in(game.name)
            if place is None:
                raise Refusal("no_seat", f"{no_seat(game).sentence}, or name a table of your own with ?table=ID")
            caller = Caller(account.id)
            table = table_of_game(work, place, game, caller)
            if table.host != account.id:
                raise Forbidden("not_creator", f"Only the table's host, player {table.host}, may manage its bots")
            engine = action.open(work, table)
            step(work, engine)
            work.post(engine)
            return self._viewing.answer(work, engine, caller)

        return action.submit_at_seat(self._writer, perform, game.name)
