"""Two servers get the same requests and deal one player different cards. Nobody else can tell them apart."""

import hashlib
import json
import random
import re
from contextlib import ExitStack

import pytest

from croupier.rules.cards import DECK
from tests.kit import PASSWORD, Server, events, ok
from tests.rules.poker.kit import OPTIONS, random_play

DEALT_IN = 4
HASH_OR_TIME = re.compile(r"\b[0-9a-f]{64}\b|\d{4}-\d\d-\d\dT[\d:.]+Z|^(year|month|day|time) = .*", re.MULTILINE)
OF_THE_MOMENT = {"date", "x-server-time", "x-request-id", "etag"}
ANY_CARD = re.compile(rf"\b({'|'.join(DECK)})+\b|Club|Diamond|Heart|Spade")


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    """The same five players on each of two servers, which log all that they can."""
    with ExitStack() as stack:
        servers = [Server(tmp_path_factory.mktemp("twin"), sandbox=True, log_level="debug") for _ in range(2)]
        yield [[server.player(username=f"twin{n}") for n in range(5)] for server in map(stack.enter_context, servers)]


def heard(response):
    """An answer without its commitments and times. Its ETag must say nothing that its body does not."""
    if etag := response.headers.get("ETag"):
        assert hashlib.sha256(response.content).hexdigest().startswith(etag.strip('"'))
    headers = {name: value for name, value in response.headers.items() if name not in OF_THE_MOMENT}
    return response.status_code, headers, HASH_OR_TIME.sub("", response.text)


class Witness:
    """Plays one seeded hand, and notes after each step all that anyone but the owner of the cards can learn."""

    def __init__(self, players, seed, cards):
        self.server, self.rng, self.seed = players[0].server, random.Random(seed), seed
        self.players, self.owner = players, players[seed % DEALT_IN]
        self.others = [player for player in players if player is not self.owner]
        self.table = players[0].create("poker", **OPTIONS)
        for player in players:
            player.game = "poker"
            player.set_balance(1000)
        for player in players[:DEALT_IN]:
            player.join(self.table, buyIn=self.rng.choice([60, 400, 400]))
        self.table.script(" ".join(cards))
        self.keyed, self.streams, self.notes = [], {}, []

    def act(self, player, action, **query):
        request = (player, action, {"Idempotency-Key": f"{self.seed}-{len(self.notes)}"}, query)
        response = player.send(action, request[2], **query)
        ok(response)
        if player is not self.owner:
            self.keyed.append(request)
        if action == "leave":
            self.streams.pop(player, None)
        self.notes.append([heard(response) if player is not self.owner else None, *self.look()])

    def look(self):
        view = self.table.view()
        for stream in self.streams.values():
            event = next(event for event in stream if event["Version"] == view["Version"])
            yield HASH_OR_TIME.sub("", json.dumps(event))
        paths = [f"/tables/{self.table.id}{tail}" for tail in ("", "/rounds")]
        paths += [f"/rounds/{view['RoundId']}{tail}" for tail in ("", "/phh")]
        yield from (heard(self.server.http.get(path)) for path in paths)
        for player in self.others:
            yield from (heard(player.get(path)) for path in (*paths, self.owner.path("refresh")))
            yield from (heard(player.send(action)) for action in ("refresh", "raise/99999", "topUp/99999"))
        for player, action, key, query in self.keyed[-3:]:
            yield heard(player.send(action, key, **query))

    def play(self):
        """Whether the owner's cards were shown down."""
        by_id, newcomer = {player.id: player for player in self.players}, self.players[-1]
        with ExitStack() as stack:
            self.streams[None] = stack.enter_context(events(self.server, f"/tables/{self.table.id}/stream"))
            self.streams |= {player: stack.enter_context(player.stream()) for player in self.others[:-1]}
            self.act(self.others[0], "deal")
            leaves_at = len(self.notes) + self.rng.randrange(4)
            while (view := self.table.view())["ToAct"]:
                if len(self.notes) == leaves_at:
                    self.act(self.rng.choice(self.players[:DEALT_IN]), "leave")
                elif len(self.notes) == leaves_at + 1:
                    self.act(newcomer, f"join/{self.table.id}", buyIn=100)
                else:
                    player = by_id[view["ToAct"]]
                    listed = {each["Action"]: (each["Min"], each["Max"]) for each in player.view()["You"]["Actions"]}
                    self.act(player, "/".join(str(part) for part in random_play(listed, self.rng) if part))
        for player in view["Players"]:
            by_id[player["Id"]].do("leave")
        return any(player["Hand"] for player in view["Players"] + view["Departed"] if player["Id"] == self.owner.id)


@pytest.mark.slow
def test_hidden_cards_change_no_answer_to_opponents_spectators_or_players_who_have_left(twins):
    kept_hidden = 0
    for seed in range(8):
        cards = random.Random(seed).sample(DECK, 52)
        # The owner's two places in the deal, and the undealt deck behind the board.
        other, place = [*cards[:13], *cards[:12:-1]], (seed - 1) % DEALT_IN
        for at, spare in ((place, 13), (place + DEALT_IN, 14)):
            other[at], other[spare] = other[spare], other[at]
        one, two = Witness(twins[0], seed, cards), Witness(twins[1], seed, other)
        shown_down = one.play()
        assert two.play() == shown_down
        assert one.notes[:-1] == two.notes[:-1]
        assert (one.notes[-1] != two.notes[-1]) == shown_down
        assert ok(one.owner.get(f"/tables/{one.table.id}/rounds")) != ok(
            two.owner.get(f"/tables/{two.table.id}/rounds")
        )
        kept_hidden += not shown_down
    assert 3 < kept_hidden < 8


def test_history_proof_and_phh_open_only_the_callers_own_cards_even_after_they_have_left(casino):
    table = casino.table("poker", players=3, autoDealSeconds=0)
    ann, bob, cy = table.players
    ann.do("deal")
    holes = {
        player: [card["Code"] for card in player.view()["Players"][seat]["Cards"]]
        for seat, player in enumerate(table.players)
    }
    ann.do("leave")
    path = f"/rounds/{bob.do('fold')['RoundId']}"
    for viewer in (ann, bob, cy, casino.player(), casino.player(login=False)):
        own, answer = holes.get(viewer, []), viewer.get(path)
        assert [opening["Card"] for opening in ok(answer)["round"]["Proof"]["Openings"]] == own
        for text in (answer.text, viewer.get(f"/tables/{table.id}/rounds").text):
            assert {code for code in DECK if f'"{code}"' in text} == set(own)
        dealt = re.findall(r'"d dh p\d (.*)"', viewer.get(f"{path}/phh").text)
        assert sorted(dealt) == sorted(["????", "????", "".join(own) or "????"])


@pytest.mark.slow
def test_logs_hold_no_cards_tokens_or_passwords(twins):
    players = twins[0]
    server = players[0].server
    for twin in twins:
        Witness(twin, 100, random.Random(100).sample(DECK, 52)).play()
    server.http.post("/login", json={"Username": players[0].username, "Password": PASSWORD + "!"})
    log = server.log.read_text()
    assert "/poker/deal" in log and "/login" in log
    # A request's id is in hex, and may end in what looks like a card.
    assert not ANY_CARD.search(re.sub(r'"id":"[0-9a-f-]+"', "", log))
    assert not [secret for secret in (PASSWORD, *(player.token for player in players)) if secret in log]
