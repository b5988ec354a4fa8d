"""A tournament before its start: opening it, entering and withdrawing."""

from msgspec.structs import replace

from croupier.rules import members, money
from croupier.rules.frozen import PlayerId
from croupier.rules.moments import read_moment
from croupier.rules.money import Transfer
from croupier.rules.refusal import Refusal
from croupier.rules.tournaments.options import TournamentOptions
from croupier.rules.tournaments.state import Entry, Tournament, TournamentState
from croupier.rules.views import timestamp

_DAY = 24 * 60 * 60 * 1000
OPEN_DAYS = 7
"""Without `startAt`, buy-ins wait no longer."""
DAYS_AHEAD = 366


def first_state(options: TournamentOptions, time_of_day: int, secret: str) -> TournamentState:
    start_at, _ = read_moment(options.start_at)
    if start_at is not None and not time_of_day < start_at <= time_of_day + DAYS_AHEAD * _DAY:
        now = timestamp(time_of_day)
        raise Refusal("bad_input", f"startAt must lie in the next {DAYS_AHEAD} days, and it is now {now}")
    code = members.code_from(secret) if options.access == "private" else None
    return TournamentState(start_at or time_of_day + OPEN_DAYS * _DAY, code)


def enter(tournament: Tournament, entry: Entry, balance: int) -> tuple[Tournament, list[Transfer]]:
    """Entering twice pays once."""
    if entry.player in tournament.remaining:
        return tournament, []
    require_open(tournament)
    buy_in = tournament.options.buy_in
    if balance < buy_in:
        raise Refusal("insufficient_balance", f"A balance of {balance} does not cover the buy-in of {buy_in}")
    entered = _with_entries(tournament, (*tournament.state.entries, entry))
    return entered, [money.stake(entry.player, buy_in, None, "BuyIn")]


def withdraw(tournament: Tournament, player: PlayerId) -> tuple[Tournament, list[Transfer]]:
    require_open(tournament)
    if tournament.entry_of(player) is None:
        raise Refusal("not_entered", f"Player {player} has not entered tournament {tournament.id}")
    others = tuple(entry for entry in tournament.state.entries if entry.player != player)
    return _with_entries(tournament, others), [money.release(player, tournament.options.buy_in, None)]


def require_unfinished(tournament: Tournament) -> None:
    if tournament.is_over:
        raise Refusal("tournament_over", f"Tournament {tournament.id} is {tournament.state.status.lower()}")


def require_open(tournament: Tournament) -> None:
    require_unfinished(tournament)
    if tournament.state.status != "Open":
        raise Refusal("tournament_started", f"Tournament {tournament.id} has already started")


def require_startable(tournament: Tournament) -> None:
    require_open(tournament)
    if (entered := len(tournament.state.entries)) < 2:
        raise Refusal("not_enough_players", f"A tournament needs two entrants, and this one has {entered}")


def _with_entries(tournament: Tournament, entries: tuple[Entry, ...]) -> Tournament:
    return replace(tournament, state=replace(tournament.state, entries=entries))
