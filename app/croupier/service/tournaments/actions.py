"""What players, hosts and the admin do with a tournament."""

from collections.abc import Awaitable, Callable

from croupier.rules.refusal import Refusal
from croupier.rules.tournaments import entering, view
from croupier.rules.tournaments.director import Director
from croupier.rules.tournaments.options import TournamentOptions
from croupier.rules.tournaments.state import Tournament
from croupier.service import encoding
from croupier.service.accounts.actions import Action, AdminAction
from croupier.service.errors import Forbidden, NotFound, TooMany
from croupier.service.tables import bots
from croupier.service.transactions import directing
from croupier.service.transactions.access import ADMIN, Caller
from croupier.service.transactions.unit_of_work import UnitOfWork
from croupier.service.transactions.writer import Writer
from croupier.storage import admin_log, tournaments
from croupier.storage.accounts import Account

MAX_HOSTED = 20
MAX_ENTERED = 8

_Step = Callable[[UnitOfWork, Director], None]


class Tournaments:
    def __init__(self, writer: Writer, *, limited: bool) -> None:
        self._writer = writer
        self._limited = limited

    def create(self, action: Action, name: str, options: TournamentOptions) -> Awaitable[bytes]:
        def perform(work: UnitOfWork, account: Account) -> bytes:
            if self._limited and tournaments.count_hosted(work.connection, account.id) >= MAX_HOSTED:
                sentence = f"Player already hosts {MAX_HOSTED} tournaments that are not over; cancel one first"
                raise TooMany("rate_limited", sentence, 3600)
            state = entering.first_state(options, work.time_of_day, work.secret())
            created = Tournament(
                tournaments.create(work.connection, name, account.id, options), name, account.id, options, state
            )
            directing.post(work, Director(created, (), work))
            return _answer(work, created, Caller(account.id))

        return action.submit(self._writer, perform)

    def enter(self, action: Action, tournament: int, code: str | None) -> Awaitable[bytes]:
        def step(work: UnitOfWork, director: Director) -> None:
            entered = tournaments.at_stake(work.connection, action.player)
            if len(entered) >= MAX_ENTERED and tournament not in entered:
                raise Refusal("too_many_entries", f"Player is already in {MAX_ENTERED} tournaments")
            director.enter(action.player, work.accounts[action.player].balance)

        return self._submit(action, tournament, step, code)

    def withdraw(self, action: Action, tournament: int) -> Awaitable[bytes]:
        return self._submit(action, tournament, lambda _, director: director.withdraw(action.player))

    def start(self, action: Action, tournament: int) -> Awaitable[bytes]:
        return self._as_host(action, tournament, lambda _, director: director.start())

    def cancel(self, action: Action, tournament: int) -> Awaitable[bytes]:
        return self._as_host(action, tournament, lambda _, director: director.cancel())

    def cancel_as_admin(self, action: AdminAction, tournament: int) -> Awaitable[bytes]:
        """Or a host who kept pausing could hold the buy-ins for ever."""

        def step(work: UnitOfWork, director: Director) -> None:
            director.cancel()
            admin_log.append(work.connection, work.time_of_day, "cancel", note=f"Tournament {tournament}")

        return action.submit(
            self._writer, lambda work: _direct(work, tournament, step, ADMIN), tournaments=(tournament,)
        )

    def add_bot(self, action: Action, tournament: int, style: str) -> Awaitable[bytes]:
        def step(work: UnitOfWork, director: Director) -> None:
            entering.require_open(director.tournament)
            if director.tournament.options.buy_in > bots.BANKROLL:
                raise Refusal("stakes_too_high", f"A bot has {bots.BANKROLL} coins, too few for this buy-in")
            name = bots.free_name({work.username(player) for player in director.tournament.remaining})
            director.enter(bots.hire(work, name), bots.BANKROLL, style)

        return self._as_host(action, tournament, step)

    def remove_bot(self, action: Action, tournament: int, bot: int) -> Awaitable[bytes]:
        def step(_work: UnitOfWork, director: Director) -> None:
            if (entry := director.tournament.entry_of(bot)) is None:
                raise NotFound("unknown_player", f"There is no bot {bot} in this tournament")
            if entry.bot_style is None:
                raise Refusal("not_a_bot", f"Player {bot} is a person, not a bot")
            director.withdraw(bot)

        return self._as_host(action, tournament, step)

    def _as_host(self, action: Action, tournament: int, step: _Step) -> Awaitable[bytes]:
        def checked(work: UnitOfWork, director: Director) -> None:
            if (host := director.tournament.host) != action.player:
                raise Forbidden("not_host", f"Only the tournament's host, player {host}, may do this")
            step(work, director)

        return self._submit(action, tournament, checked)

    def _submit(self, action: Action, tournament: int, step: _Step, code: str | None = None) -> Awaitable[bytes]:
        def perform(work: UnitOfWork, account: Account) -> bytes:
            return _direct(work, tournament, step, Caller(account.id, code))

        return action.submit(self._writer, perform, tournaments=(tournament,))


def _direct(work: UnitOfWork, tournament: int, step: _Step, caller: Caller) -> bytes:
    director = directing.director(work, tournament, caller)
    step(work, director)
    directing.post(work, director)
    return _answer(work, director.tournament, caller)


def _answer(work: UnitOfWork, tournament: Tournament, caller: Caller) -> bytes:
    shown = view.summary(tournament, work.paused, with_code=caller.is_member(tournament))
    usernames = {entry.player: work.username(entry.player) for entry in tournament.state.entries}
    shown["Entrants"] = view.entrants(tournament, directing.tables_of(work, tournament), usernames)
    return encoding.answer({"tournament": shown})
