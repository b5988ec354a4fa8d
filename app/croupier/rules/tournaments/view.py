"""A tournament as anyone who may know of it sees it."""

from collections.abc import Iterable, Mapping

from croupier.rules.frozen import Millis, PlayerId
from croupier.rules.games.poker.game import POKER
from croupier.rules.games.poker.state import PokerTable
from croupier.rules.tournaments.state import Tournament
from croupier.rules.views import timestamp
from croupier.wire import tournaments as wire


def summary(tournament: Tournament, paused: Millis, *, with_code: bool) -> wire.Tournament:
    """With no `Entrants`. Casino time plus `paused` is the time of day."""
    state, blinds, next_level_at = tournament.state, tournament.blinds, tournament.next_level_at
    following = tournament.next_blinds
    return {
        "Id": tournament.id,
        "Name": tournament.name,
        "Status": state.status,
        "HostId": tournament.host,
        "Code": state.code if with_code else None,
        "Options": tournament.options.shown | {"prizes": tournament.per_cents},
        "Level": state.level,
        "SmallBlind": blinds.small,
        "BigBlind": blinds.big,
        "Ante": blinds.ante,
        "NextBigBlind": following.big if following else None,
        "NextAnte": following.ante if following else None,
        "NextLevelAt": None if next_level_at is None else timestamp(next_level_at + paused),
        "Paused": state.paused_at is not None,
        "HandForHand": state.hand_for_hand,
        "PrizePool": tournament.pool,
        "Prizes": tournament.prizes,
        "Entered": len(state.entries),
        "Remaining": len(tournament.remaining),
        "TableIds": list(state.tables),
        "Entrants": [],
    }


def entrants(
    tournament: Tournament, tables: Iterable[PokerTable], usernames: Mapping[PlayerId, str]
) -> list[wire.TournamentEntrant]:
    """Those still in come first, by their chips before the hand in play. The rest follow by their places."""
    seated = {
        player: (chips, table.id) for table in tables for player, chips in POKER.table_shares(table.state).items()
    }
    unseated = tournament.options.chips if tournament.state.status == "Open" else 0
    rows: list[wire.TournamentEntrant] = []
    for entry in tournament.state.entries:
        chips, table_id = seated.get(entry.player, (tournament.all_chips if entry.place == 1 else unseated, None))
        rows.append(
            {
                "Id": entry.player,
                "Username": usernames[entry.player],
                "Bot": entry.bot_style is not None,
                "Chips": chips,
                "TableId": table_id,
                "Place": entry.place,
                "Prize": None if entry.place is None else entry.prize,
            }
        )
    return sorted(rows, key=lambda row: (row["Place"] or 0, -row["Chips"]))
