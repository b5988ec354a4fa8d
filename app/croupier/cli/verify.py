"""`croupier verify`, which checks a round's proof from a URL or a file."""

from ipaddress import ip_address
from pathlib import Path
from typing import Annotated

import typer

from croupier.cli.output import fail, say

_MAX_ROUND_BYTES = 16 * 1024 * 1024


def _is_this_machine(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def _fetch(source: str) -> bytes:
    import httpx

    try:
        if source.lower().startswith(("http://", "https://")):
            # A proxy from the environment cannot reach this machine, and a client with its own transport uses none.
            direct = httpx.HTTPTransport() if _is_this_machine(httpx.URL(source).host) else None
            with httpx.Client(transport=direct, timeout=30) as client:
                return client.get(source).content
        with Path(source).open("rb") as file:
            return file.read(_MAX_ROUND_BYTES)
    except (OSError, httpx.HTTPError, httpx.InvalidURL) as error:
        fail(f"cannot read {source}: {getattr(error, 'strerror', None) or error}", 2)


def verify(
    source: Annotated[str, typer.Argument(metavar="ROUND_URL_OR_FILE")],
    commitment: Annotated[
        str | None, typer.Option(metavar="HEX", help="The Fairness.Commitment that you saw before the round.")
    ] = None,
) -> None:
    """Exit 0 only if a round's proof holds."""
    from croupier.rules.refusal import Disproof
    from croupier.service.checks import verify

    try:
        shown = verify.read_round(_fetch(source))
        steps = verify.verify(shown, commitment)
    except verify.NoRound as error:
        fail(f"{source} is not a round: {error}", 2)
    except Disproof as disproof:
        fail(f"round {shown['Id']} does not verify at the step '{disproof.step}': {disproof.sentence}")
    for step in steps:
        say(f"ok  {step}")
    say(f"Round {shown['Id']} is verified.")
