"""Only with `CROUPIER_ADMIN_KEY`, which every route here needs."""

from typing import Annotated

from fastapi import Depends, Query

from croupier.api.auth.context import Context, RequestContext
from croupier.api.auth.player_request import keyed
from croupier.api.http.routes import ApiRouter
from croupier.api.schemas import answers
from croupier.api.schemas.answers import OK, Answer, data
from croupier.api.schemas.bodies import MAX_EXTERNAL_ID, CoinsBody, NewPlayerBody, RenameBody, ResetPasswordBody
from croupier.api.schemas.params import PAGE, Before, Limit, Name, PlayerId, TournamentId
from croupier.rules.refusal import refuses
from croupier.service import encoding
from croupier.service.accounts.actions import AdminAction
from croupier.service.errors import Forbidden, Unauthenticated


async def admin_only(context: Context) -> None:
    advice = "send the server's CROUPIER_ADMIN_KEY in the header 'Authorization: Bearer <key>'"
    try:
        player = await context.as_anyone()
    except Unauthenticated:
        raise Unauthenticated("bad_token", f"The admin key is wrong; {advice}") from None
    if player is not None:
        raise Forbidden("forbidden", f"A player's token is not the admin key; {advice}")
    if not context.is_admin:
        raise Unauthenticated("login_required", f"The admin key is needed; {advice}")


router = ApiRouter("/v1/admin", tag="admin")
router.dependencies.append(Depends(admin_only))

Search = Annotated[
    str,
    Query(
        max_length=MAX_EXTERNAL_ID,
        pattern=r"^[^\x00]*$",
        description="An id, or part of a username, a real name, an address or an `ExternalId`.",
    ),
]
ExactName = Annotated[Name | None, Query(description="Only the player with this username, in any letter case.")]

_FINDS_PLAYER = ("unknown_player", "is_a_bot")
_CHANGES_PLAYER = ("erased", *_FINDS_PLAYER)


def _action(context: RequestContext) -> AdminAction:
    return keyed(context, AdminAction())


@router.get("/players", response_model=answers.ManagedPlayersAnswer)
async def admin_players(
    context: Context, q: Search = "", username: ExactName = None, before: Before = None, limit: Limit = PAGE
) -> Answer:
    """Accounts, newest first. House bots are left out."""
    return data(players=await context.services.directory.players(q.strip(), username, before, limit))


@router.post("/players", response_model=answers.ManagedPlayerAnswer)
@refuses("name_taken")
async def admin_create_player(context: Context, body: NewPlayerBody) -> Answer:
    """Makes an account with the starting coins. A known `ExternalId` gives its player, and changes nothing."""
    return Answer(await context.services.admin.create(_action(context), body.Username, body.ExternalId, body.Password))


@router.get("/players/{playerid}", response_model=answers.ManagedPlayerAnswer)
@refuses(*_FINDS_PLAYER)
async def admin_player(context: Context, playerid: PlayerId) -> Answer:
    """One account."""
    return Answer(await context.services.directory.player(playerid))


@router.post("/players/{playerid}/token", response_model=answers.LoginAnswer)
@refuses("banned", *_CHANGES_PLAYER)
async def admin_token(context: Context, playerid: PlayerId) -> Answer:
    """A token such as `login` gives, with which to act as the player."""
    return Answer(encoding.answer(await context.services.admin.token(_action(context), playerid)))


@router.post("/players/{playerid}/coins", response_model=answers.ManagedPlayerAnswer)
@refuses("insufficient_balance", "too_many_coins", *_CHANGES_PLAYER)
async def admin_coins(context: Context, playerid: PlayerId, body: CoinsBody) -> Answer:
    """Gives coins through the ledger, or takes them if `Amount` is negative. Coins on a table are out of reach."""
    return Answer(await context.services.admin.coins(_action(context), playerid, body.Amount, body.Note))


@router.post("/players/{playerid}/password", response_model=answers.ManagedPlayerAnswer)
@refuses(*_CHANGES_PLAYER)
async def admin_password(context: Context, playerid: PlayerId, body: ResetPasswordBody) -> Answer:
    """Sets the password, and revokes all of the player's tokens."""
    return Answer(await context.services.admin.password(_action(context), playerid, body.Password))


@router.post("/players/{playerid}/rename", response_model=answers.ManagedPlayerAnswer)
@refuses("name_taken", *_CHANGES_PLAYER)
async def admin_rename(context: Context, playerid: PlayerId, body: RenameBody) -> Answer:
    """Replaces the username everywhere, in old rounds and events too, and answers when that is done."""
    return Answer(await context.services.admin.rename(_action(context), playerid, body.Username))


@router.post("/players/{playerid}/ban", response_model=answers.ManagedPlayerAnswer)
@refuses(*_CHANGES_PLAYER)
async def admin_ban(context: Context, playerid: PlayerId) -> Answer:
    """Ends the player's tokens, streams and seats, and refuses their logins. They keep their coins."""
    return Answer(await context.services.admin.ban(_action(context), playerid))


@router.post("/players/{playerid}/unban", response_model=answers.ManagedPlayerAnswer)
@refuses(*_CHANGES_PLAYER)
async def admin_unban(context: Context, playerid: PlayerId) -> Answer:
    """Lets the player log in again."""
    return Answer(await context.services.admin.unban(_action(context), playerid))


@router.post("/players/{playerid}/erase", response_model=answers.ManagedPlayerAnswer)
@refuses(*_FINDS_PLAYER)
async def admin_erase(context: Context, playerid: PlayerId) -> Answer:
    """Removes the person's names, address and chat for good, and answers when that is done. Proofs still hold."""
    return Answer(await context.services.admin.erase(_action(context), playerid))


@router.post("/tournaments/{tournamentid}/cancel", response_model=answers.TournamentAnswer)
@refuses("unknown_tournament", "tournament_over")
async def admin_cancel_tournament(context: Context, tournamentid: TournamentId) -> Answer:
    """Ends any tournament at once, as its host could, and gives back every buy-in, less prizes already paid."""
    return Answer(await context.services.tournaments.cancel_as_admin(_action(context), tournamentid))


@router.post("/leaderboard/reset", response_model=answers.OkAnswer)
async def admin_reset_leaderboard(context: Context) -> Answer:
    """Starts a new season: every board is emptied. Balances, rounds and statistics stay."""
    await context.services.seasons.reset(_action(context))
    return Answer(OK)


@router.get("/log", response_model=answers.AdminLogAnswer)
async def admin_log(context: Context, before: Before = None, limit: Limit = PAGE) -> Answer:
    """Every change that has been made with the admin key, newest first."""
    return data(log=await context.services.directory.log(before, limit))
