"""Only with `--sandbox`. No token is needed or checked."""

from croupier.api.auth.context import Context
from croupier.api.http.routes import ApiRouter
from croupier.api.schemas import answers, codes
from croupier.api.schemas.answers import OK, Answer
from croupier.api.schemas.bodies import BalanceBody, ClockBody, ScriptBody
from croupier.api.schemas.params import PlayerId, TableId
from croupier.rules.refusal import refuses

router = ApiRouter("/v1/sandbox", tag="sandbox")


@router.post("/tables/{tableid}/script", response_model=answers.OkAnswer)
@refuses("bad_script", *codes.NAMES_TABLE, *codes.WRITES)
async def sandbox_script(context: Context, tableid: TableId, body: ScriptBody) -> Answer:
    """`Cards` are dealt first in the next round, and replace an earlier script. `Dice` are added to the next rolls."""
    ((key, entries),) = body.given.items()
    await context.services.sandbox.script(tableid, key, entries)
    return Answer(OK)


@router.post("/players/{playerid}/balance", response_model=answers.PlayerAnswer)
@refuses("is_a_bot", "unknown_player", *codes.WRITES)
async def sandbox_balance(context: Context, playerid: PlayerId, body: BalanceBody) -> Answer:
    """Sets the balance, through the ledger."""
    return Answer(await context.services.sandbox.set_balance(playerid, body.Balance))


@router.post("/clock", response_model=answers.OkAnswer)
@refuses(*codes.WRITES)
async def sandbox_clock(context: Context, body: ClockBody) -> Answer:
    """Moves time on in one jump, and answers when the clocks that fell due have run."""
    await context.services.sandbox.skip(body.Seconds)
    return Answer(OK)
