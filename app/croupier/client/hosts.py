"""A host's powers over a table of any game."""

from uuid import uuid4

from croupier.client.api_request import ApiRequest, read_data
from croupier.client.endpoints import EndpointGroup, TransportT, endpoint
from croupier.client.views import View


def table_action(table_id: int, route: str, body: object = None, **query: object) -> ApiRequest[View]:
    """Under a fresh key, so that it can be repeated safely."""
    return ApiRequest("POST", f"/tables/{table_id}/{route}", read_data(), query, body, key=uuid4().hex)


class HostClient(EndpointGroup[TransportT]):
    """Each gives the view, which is the host's own if they are seated. Anyone but the host gets `Forbidden`."""

    @endpoint
    def kick(self, table_id: int, player_id: int, *, ban: bool = False) -> ApiRequest[View]:
        """The player goes when their live hand has ended. With `ban` they cannot join again."""
        return table_action(table_id, f"kick/{player_id}", ban=ban or None)

    @endpoint
    def unban(self, table_id: int, player_id: int) -> ApiRequest[View]:
        return table_action(table_id, f"unban/{player_id}")

    @endpoint
    def pause(self, table_id: int) -> ApiRequest[View]:
        """The round in play is finished, and no other starts, for at most a day."""
        return table_action(table_id, "pause")

    @endpoint
    def resume(self, table_id: int) -> ApiRequest[View]:
        return table_action(table_id, "resume")

    @endpoint
    def close_table(self, table_id: int) -> ApiRequest[View]:
        """For good. What is in play is finished, every coin goes back, and the history stays."""
        return table_action(table_id, "close")

    @endpoint
    def hand_over(self, table_id: int, player_id: int) -> ApiRequest[View]:
        """Makes a seated person, or a member, the host."""
        return table_action(table_id, f"host/{player_id}")

    @endpoint
    def new_code(self, table_id: int) -> ApiRequest[View]:
        """The view has the new `Code`. Members stay, and whoever has only the old one is shut out."""
        return table_action(table_id, "newCode")

    @endpoint
    def mute(self, table_id: int, player_id: int) -> ApiRequest[View]:
        return table_action(table_id, f"mute/{player_id}")

    @endpoint
    def unmute(self, table_id: int, player_id: int) -> ApiRequest[View]:
        return table_action(table_id, f"unmute/{player_id}")
