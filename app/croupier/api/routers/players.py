"""Accounts and their coins."""

from fastapi import APIRouter

from croupier.api.auth import limits
from croupier.api.auth.context import Visiting
from croupier.api.auth.player_request import Acting, Looking
from croupier.api.schemas import answers
from croupier.api.schemas.answers import OK, Answer, data
from croupier.api.schemas.bodies import LoginBody, PasswordBody, PlayerDTO
from croupier.api.schemas.params import PAGE, Before, GameFilter, Limit, PathName
from croupier.service import encoding
from croupier.service.accounts.credentials import Token, login_required
from croupier.service.accounts.players import show_player, username_key

router = APIRouter(prefix="/v1", tags=["players"])


@router.post("/register", response_model=answers.OkAnswer)
async def register(visit: Visiting, body: PlayerDTO) -> Answer:
    """Creates a player with the starting coins. The `Location` header ends in the new id."""
    visit.limits.spend(limits.REGISTRATIONS, visit.address)
    player = await visit.casino.players.register(
        body.Username, body.Password, firstname=body.Firstname, lastname=body.Lastname, mail=body.Mail
    )
    return Answer(OK, headers=[(b"location", b"/v1/player/%d" % player)])


@router.post("/login", response_model=answers.LoginAnswer)
async def login(visit: Visiting, body: LoginBody) -> Answer:
    """Gives a token that lasts 30 days. From then on the account always needs one."""
    async with visit.limits.guessing(visit.address, username_key(body.Username)):
        return Answer(encoding.answer(await visit.casino.players.login(body.Username, body.Password)))


@router.post("/logout", response_model=answers.OkAnswer)
async def logout(visit: Visiting) -> Answer:
    """Revokes the token that is sent."""
    await visit.as_anyone()
    if (token := visit.token()) is None:
        raise login_required("logging out revokes the one that is sent")
    await visit.casino.players.logout(token)
    return Answer(OK)


@router.post("/player/{playerid}/password", response_model=answers.PlayerAnswer)
async def change_password(call: Acting, body: PasswordBody) -> Answer:
    """Changes the password, and revokes the player's other tokens."""
    action = await call.action()
    async with call.visit.limits.guessing(call.visit.address, f"\0{call.player}"):
        return Answer(await call.casino.players.change_password(action, body.Password, body.NewPassword))


@router.get("/player/{playerid}", response_model=answers.PlayerAnswer)
async def player(call: Looking) -> Answer:
    """The player's balance and seats."""
    credential, account, _ = await call.visit.as_player(call.player)
    if isinstance(credential, Token):
        return data(player=await call.casino.players.with_profile(account))
    return data(player=show_player(account))


@router.get("/players/{username:path}", response_model=answers.PublicPlayerAnswer)
async def find_player(visit: Visiting, username: PathName) -> Answer:
    """The id that goes with a username, in any letter case."""
    await visit.as_anyone()
    return data(player=await visit.casino.players.by_name(username))


@router.get("/player/{playerid}/ledger", response_model=answers.LedgerAnswer)
async def ledger(call: Looking, before: Before = None, limit: Limit = PAGE) -> Answer:
    """Every change to the balance, newest first."""
    await call.visit.as_player(call.player)
    return data(entries=await call.casino.wallet.entries(call.player, before, limit))


@router.get("/player/{playerid}/refill", response_model=answers.PlayerAnswer)
async def refill(call: Acting) -> Answer:
    """Back up to the starting coins, at most once an hour, for a player with none on any table."""
    return Answer(await call.casino.wallet.refill(await call.action()))


@router.get("/leaderboard", response_model=answers.LeaderboardAnswer)
async def leaderboard(visit: Visiting, game: GameFilter = None, before: Before = None, limit: Limit = PAGE) -> Answer:
    """Net winnings, highest first, from tables with the default rules and no bots."""
    await visit.as_anyone()
    return data(leaderboard=await visit.casino.records.leaders(game, before, limit))
