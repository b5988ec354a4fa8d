"""Views and events for one reader: loading them, ETags and waiting polls."""

from croupier.api.auth.context import ReadCredential, RequestContext
from croupier.api.schemas.answers import Answer
from croupier.api.schemas.params import EVENTS_PAGE
from croupier.rules.engine import no_seat
from croupier.rules.game import AnyGame, AnyTable
from croupier.service import encoding
from croupier.service.live.events import shown_to
from croupier.service.live.following import ViewLoader
from croupier.service.live.views import EncodedView
from croupier.storage.accounts import Account


async def own_view(
    context: RequestContext, game: AnyGame, account: Account, table: AnyTable | None, seat: int | None
) -> EncodedView:
    if table is None:
        raise no_seat(game, seat)
    return await context.services.viewing.seated(table, account)


def own_loader(
    context: RequestContext, game: AnyGame, credential: ReadCredential, player: int, seat: int | None
) -> ViewLoader:
    async def load_view() -> EncodedView:
        return await own_view(context, game, *await context.check(credential, player, game.name, seat), seat)

    return load_view


def spectator_loader(context: RequestContext, table_id: int, code: str | None) -> ViewLoader:
    """Access is checked each time, since a token, a membership or a code may end while its reader waits."""

    async def load_view() -> EncodedView:
        caller, _, table = await context.visit(table_id, code)
        return await context.services.viewing.spectating(table, caller)

    return load_view


def show(context: RequestContext, view: EncodedView) -> Answer:
    return _tagged(context, view.answer, view.etag)


async def poll(
    context: RequestContext, view: EncodedView, load_view: ViewLoader, since: int | None, after: int | None, wait: float
) -> Answer:
    latest = await wait_for_news(context, view, load_view, since, after, wait)
    if after is None:
        return show(context, latest)
    # A player who has moved in the meantime has a cursor for the old table.
    events = await events_after(context, latest, after, EVENTS_PAGE) if latest.table == view.table else []
    tag = b'%b-%d-%d"' % (latest.etag[:-1], after, context.player or 0)
    return _tagged(context, encoding.with_events(latest.answer, events), tag)


async def wait_for_news(
    context: RequestContext, view: EncodedView, load_view: ViewLoader, since: int | None, after: int | None, wait: float
) -> EncodedView:
    def is_news(view: EncodedView) -> bool:
        return (since is not None and view.version > since) or (after is not None and view.seq != after)

    if not wait or (since is None and after is None) or is_news(view):
        return view
    return await context.services.following.until(is_news, view.table, load_view, wait)


async def events_after(context: RequestContext, view: EncodedView, after: int, limit: int) -> list[bytes]:
    return shown_to(context.player, await context.services.following.page(view, after, limit))


def _tagged(context: RequestContext, body: bytes, tag: bytes) -> Answer:
    known = context.headers.get(b"if-none-match")
    # The quotes make this exact within a list of tags, weak or not.
    if known is not None and (tag in known or known == b"*"):
        return Answer(b"", 304, ((b"etag", tag),))
    return Answer(body, 200, ((b"etag", tag),))
