"""Accounts and their coins."""

from typing import Annotated
from urllib.parse import quote

from fastapi import Query

from croupier.api.auth import limits
from croupier.api.auth.context import Context
from croupier.api.auth.player_request import Acting, PlayerRequest, Reading
from croupier.api.http.routes import ApiRouter
from croupier.api.schemas import answers, codes
from croupier.api.schemas.answers import OK, Answer, data
from croupier.api.schemas.bodies import EraseBody, LoginBody, PasswordBody, PlayerDTO
from croupier.api.schemas.params import PAGE, Before, GameFilter, Limit, PathName
from croupier.rules.refusal import refuses
from croupier.rules.values import Id
from croupier.service import encoding
from croupier.service.accounts.credentials import Token, login_required
from croupier.service.accounts.players import show_player
from croupier.service.errors import Forbidden
from croupier.storage.usernames import username_key

router = ApiRouter("/v1", tag="players")

OnePlayer = Annotated[Id | None, Query(description="Only this player's entry, if they have one.")]


@router.post("/register", response_model=answers.OkAnswer)
@refuses("name_taken", "registration_closed", "rate_limited", *codes.WRITES)
async def register(context: Context, body: PlayerDTO) -> Answer:
    """Creates a player with the starting coins. The `Location` header ends in the new id."""
    context.limits.spend(limits.REGISTRATIONS, context.address)
    if context.services.settings.registration == "closed":
        raise Forbidden("registration_closed", "This server takes no registrations; ask its operator for an account")
    player = await context.services.players.register(
        body.Username, body.Password, firstname=body.Firstname, lastname=body.Lastname, mail=body.Mail
    )
    return Answer(OK, headers=[(b"location", f"{quote(context.root_path)}/v1/player/{player}".encode())])


@router.post("/login", response_model=answers.LoginAnswer)
@refuses("bad_credentials", "banned", "rate_limited", *codes.WRITES)
async def login(context: Context, body: LoginBody) -> Answer:
    """Gives a token that lasts 30 days. From then on the account always needs one."""
    async with context.limits.guessing(context.address, username_key(body.Username)):
        return Answer(encoding.answer(await context.services.players.login(body.Username, body.Password)))


@router.post("/logout", response_model=answers.OkAnswer)
@refuses("login_required", *codes.WRITES)
async def logout(context: Context) -> Answer:
    """Revokes the token that is sent."""
    await context.as_anyone()
    if (token := context.token()) is None:
        raise login_required("logging out revokes the one that is sent")
    await context.services.players.logout(token)
    return Answer(OK)


@router.post("/ticket", response_model=answers.TicketAnswer)
@refuses("login_required")
async def ticket(context: Context) -> Answer:
    """Gives a ticket, which stands in for the token as `?ticket=` on stream routes, for 12 hours or until it ends."""
    await context.as_anyone()
    if (token := context.token()) is None:
        raise login_required("a ticket stands in for one")
    action = await PlayerRequest(context, token.owner).action(None)
    return Answer(await context.services.players.ticket(action, token))


@router.post("/player/{playerid}/password", response_model=answers.PlayerAnswer)
@refuses("bad_credentials")
async def change_password(request: Acting, body: PasswordBody) -> Answer:
    """Changes the password, and revokes the player's other tokens."""
    action = await request.action(None)
    async with request.context.limits.guessing(request.context.address, f"\0{request.player}"):
        return Answer(await request.services.players.change_password(action, body.Password, body.NewPassword))


@router.post("/player/{playerid}/erase", response_model=answers.OkAnswer)
@refuses("bad_credentials")
async def erase(request: Acting, body: EraseBody) -> Answer:
    """Ends the account for good, and removes the person's names, address and chat. Their rounds stay, unnamed."""
    action = await request.action(None)
    async with request.context.limits.guessing(request.context.address, f"\0{request.player}"):
        await request.services.admin.erase_own(action, body.Password)
    await request.services.admin.finish_erasing(request.player)
    return Answer(OK)


@router.get("/player/{playerid}", response_model=answers.PlayerAnswer)
async def player(request: Reading) -> Answer:
    """The player's balance and seats."""
    credential, account, _ = await request.context.as_player(request.player)
    if isinstance(credential, Token):
        return data(player=await request.services.players.with_profile(account))
    return data(player=show_player(account))


@router.get("/players/{username:croupier_name}", response_model=answers.PublicPlayerAnswer)
@refuses("unknown_player")
async def find_player(context: Context, username: PathName) -> Answer:
    """The id that goes with a username, in any letter case."""
    await context.as_anyone()
    return data(player=await context.services.players.by_name(username))


@router.get("/player/{playerid}/ledger", response_model=answers.LedgerAnswer)
async def ledger(request: Reading, before: Before = None, limit: Limit = PAGE) -> Answer:
    """Every change to the balance, newest first, and the balance as it was when they were read."""
    await request.context.as_player(request.player)
    entries, balance = await request.services.wallet.statement(request.player, before, limit)
    return data(entries=entries, balance=balance)


@router.get("/player/{playerid}/refill", response_model=answers.PlayerAnswer)
@refuses("coins_on_table", "refill_not_needed", "refill_too_soon", "refill_off")
async def refill(request: Acting) -> Answer:
    """Back up to the starting coins, at most once an hour, for a player with none on any table."""
    action = await request.action(None)
    if not request.services.settings.refill:
        raise Forbidden("refill_off", "This server gives no refills; ask its operator for coins")
    return Answer(await request.services.wallet.refill(action))


@router.get("/leaderboard", response_model=answers.LeaderboardAnswer)
async def leaderboard(
    context: Context, game: GameFilter = None, player: OnePlayer = None, before: Before = None, limit: Limit = PAGE
) -> Answer:
    """Net winnings, highest first, from tables with the default rules and no bots."""
    await context.as_anyone()
    if player is not None:
        return data(leaderboard=await context.services.leaderboard.place_of(game, player))
    return data(leaderboard=await context.services.leaderboard.page(game, before, limit))
