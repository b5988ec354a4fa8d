"""For load balancers and monitoring."""

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from starlette.responses import Response

from croupier.api.auth.context import Context
from croupier.api.http.routes import ApiRouter
from croupier.api.schemas import answers, codes
from croupier.api.schemas.answers import OK, Answer
from croupier.rules.refusal import refuses
from croupier.service import telemetry
from croupier.service.errors import Unavailable

router = ApiRouter(tag="operations")


@router.get("/healthz", response_model=answers.OkAnswer)
async def healthz() -> Answer:
    """The process is alive."""
    return Answer(OK)


@router.get("/readyz", response_model=answers.OkAnswer)
@refuses("unavailable", *codes.WRITES)
async def readyz(context: Context) -> Answer:
    """The database takes writes, and the server is not stopping."""
    if context.services.watchers.closing:
        raise Unavailable("unavailable", "The server is stopping")
    await context.services.heartbeat()
    return Answer(OK)


@router.get(
    "/metrics",
    response_class=Response,
    responses={200: {"content": {"text/plain": {"schema": {"type": "string"}, "example": "croupier_rounds_total 7"}}}},
)
async def metrics() -> Response:
    """Prometheus metrics, summed over this server's workers."""
    return Response(telemetry.metrics(), media_type=CONTENT_TYPE_PLAIN_0_0_4)
