"""Standings, statistics and exports."""

from croupier.api.http.routes import ApiRouter

router = ApiRouter("/v1", tag="records")
