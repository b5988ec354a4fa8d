"""Two servers get the same requests and deal one player, or the dealer, different cards. Nobody else can tell."""

import hashlib
import json
import random
import re
from contextlib import ExitStack
from urllib.parse import urlencode

import pytest

from croupier.rules.cards import DECK
from croupier.rules.games.poker.variants import VARIANTS
from tests.api.listener import Listener
from tests.kit import PASSWORD, InProcess, Player, Server, events, ok
from tests.rules.poker.kit import OPTIONS, random_options, random_play

DEALT_IN = 4
# Each gives a short hand. In the first, the changed cards are mucked.
SEEDS = (1202, 2, 0, 125, 133, 127, 106, 1)
WITH_LISTENERS = SEEDS[:4]
HASH_OR_TIME = re.compile(
    r"\b[0-9a-f]{64}\b|\d{4}-\d\d-\d\dT[\d:.]+Z|\d{4}/\d\d/\d\d [\d:]+|^(year|month|day|time) = .*", re.MULTILINE
)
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


def timeless(data):
    return HASH_OR_TIME.sub("", json.dumps(data))


def anonymous(player):
    nobody = Player(player.server, player.id, "")
    nobody.game = player.game
    return nobody


def ways_with(card, ways):
    return {way for way, told in ways.items() if f'"Code": "{card}"' in json.dumps(told)}


def rules_of(seed):
    """Seeds up to 100 have the default rules."""
    return random_options(random.Random(seed)) if seed > 100 else {}


def shuffled_for(seed):
    """A whole deck, and the number of hole cards."""
    variant = VARIANTS[rules_of(seed).get("variant", "holdem")]
    return random.Random(seed).sample(variant.deck, len(variant.deck)), variant.hole_cards


class Witness:
    """Plays one seeded hand, and notes after each step all that anyone but the owner of the cards can learn."""

    def __init__(self, players, seed, cards):
        self.server, self.rng, self.seed = players[0].server, random.Random(seed), seed
        self.players, self.owner = players, players[seed % DEALT_IN]
        self.others = [player for player in players if player is not self.owner]
        self.table = players[0].create("poker", **OPTIONS | rules_of(seed))
        for player in players:
            player.game = "poker"
            player.set_balance(1000)
        for player in players[:DEALT_IN]:
            player.join(self.table, buyIn=self.rng.choice([60, 400, 400]))
        self.table.script(" ".join(cards))
        self.own_card = cards[(seed - 1) % DEALT_IN]
        self.keyed, self.streams, self.notes, self.listeners = [], {}, [], []

    def listen(self, stack):
        """The owner is first, so that whatever the server remembers of their answers is there to leak."""
        readers = (self.owner, anonymous(self.owner), *self.others)
        self.listeners = [stack.enter_context(Listener(reader, self.table)) for reader in readers]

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
            yield timeless(event)
        if self.listeners:
            yield from self.overhear(view["Seq"])
        paths = [f"/tables/{self.table.id}{tail}" for tail in ("", "/rounds")]
        paths += [f"/rounds/{view['RoundId']}{tail}" for tail in ("", "/phh")]
        if view["Finished"]:
            paths += [f"/tables/{self.table.id}/export?format={name}" for name in ("jsonl", "phhs", "pokerstars")]
        yield from (heard(self.server.http.get(path)) for path in paths)
        for player in self.others:
            yield from (heard(player.get(path)) for path in (*paths, self.owner.path("refresh")))
            yield from (heard(player.send(action)) for action in ("refresh", "raise/99999", "topUp/99999"))
        for player, action, key, query in self.keyed[-3:]:
            yield heard(player.send(action, key, **query))

    def overhear(self, last):
        owner, *others = self.listeners
        own = owner.pushed(last) | owner.polled()
        if not self.notes:
            assert ways_with(self.own_card, own) == own.keys() - {"follow"}
        yield from (timeless(listener.pushed(last)) for listener in others)
        yield timeless(others[len(self.notes) % len(others)].polled())
        player, action, key, query = self.keyed[-1]
        (socket,) = (listener.socket for listener in others if listener.reader is player)
        yield timeless(socket.ask(Path=f"{player.path(action)}?{urlencode(query)}", Key=key["Idempotency-Key"])["Body"])

    def look_back(self, first_reader):
        """All that the others are told once the hand is over. One sits down again, and the rest have left."""
        # Only the first to read is served from the database, and the rest from what that leaves in memory.
        first = self.table.events(first_reader)
        self.others[0].join(self.table, buyIn=100)
        with ExitStack() as stack:
            self.listen(stack)
            last = self.table.view()["Seq"]
            own, *others = (listener.pushed(last) | listener.polled() for listener in self.listeners)
        assert ways_with(self.own_card, own) >= {"stream", "ticket", "push", "events", "table", "events by socket"}
        replies = [heard(player.send(action, key, **query)) for player, action, key, query in self.keyed]
        self.others[0].do("leave")
        return timeless([others, first_reader is self.owner or first]), replies

    def play(self):
        """Gives the owner as spectators see them at the end."""
        by_id, newcomer = {player.id: player for player in self.players}, self.players[-1]
        with ExitStack() as stack:
            self.streams[None] = stack.enter_context(events(self.server, f"/tables/{self.table.id}/stream"))
            self.streams |= {player: stack.enter_context(player.stream()) for player in self.others[:-1]}
            if self.seed in WITH_LISTENERS:
                self.listen(stack)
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
        return next(player for player in view["Players"] + view["Departed"] if player["Id"] == self.owner.id)


@pytest.mark.slow
def test_hidden_cards_change_no_answer_to_opponents_spectators_or_players_who_have_left(twins):
    hidden, mucked = [], []
    for seed in SEEDS:
        cards, hole_cards = shuffled_for(seed)
        # The owner's places in the deal, and the undealt deck behind the board.
        dealt = hole_cards * DEALT_IN + 5
        other = [*cards[:dealt], *reversed(cards[dealt:])]
        for spare, at in enumerate(range((seed - 1) % DEALT_IN, dealt - 5, DEALT_IN), dealt):
            other[at], other[spare] = other[spare], other[at]
        one, two = Witness(twins[0], seed, cards), Witness(twins[1], seed, other)
        owners = one.play(), two.play()
        shown_down = any(owner["Hand"] for owner in owners)
        mucked += [(one, two)] if all("Mucked" in owner for owner in owners) else []
        assert one.notes[:-1] == two.notes[:-1]
        assert (one.notes[-1] != two.notes[-1]) == shown_down
        assert ok(one.owner.get(f"/tables/{one.table.id}/rounds")) != ok(
            two.owner.get(f"/tables/{two.table.id}/rounds")
        )
        hidden += [] if shown_down else [(one, two)]
    assert 3 < len(hidden) < len(SEEDS) and hidden[1][0].listeners and mucked == hidden[:1]
    assert {one.table.view()["Options"]["variant"] for one, _ in hidden} == set(VARIANTS)

    # From here on the events come from the database.
    for player, *_ in twins:
        player.server.kill()
        player.server.launch()
    for player, *_ in twins:
        player.server.start()
    one, two = hidden[0]
    assert one.look_back(one.others[1]) == two.look_back(two.others[1])
    one, two = hidden[1]
    assert one.look_back(one.owner) == two.look_back(two.owner)


def told_of_a_blackjack_round(folder, hole_card):
    """What a player, a leaver and a spectator are told: at the deal, after a restart, and after the round."""
    folder.mkdir()
    with InProcess(folder, sandbox=True) as server:
        ann, bob = (server.player(username=name) for name in ("stayer", "leaver"))
        table = ann.create(turnSeconds=0)
        table.script(f"Th 9s As 7d 9c {hole_card}")

        def told():
            with ExitStack() as stack:
                listeners = [stack.enter_context(Listener(reader, table)) for reader in (ann, bob, anonymous(ann))]
                ways = [listener.pushed(table.view()["Seq"]) | listener.polled() for listener in listeners]
                return timeless([ways, listeners[0].socket.ok(Path=ann.path("bet/10"), Key="deal")])

        ann.join(table)
        bob.join(table)
        bob.do("bet/10")
        ann.do("bet/10", {"Idempotency-Key": "deal"})
        bob.do("leave")
        notes = [told()]
        server.stop()
        server.start()
        notes.append(told())
        ann.do("stand")
        return [*notes, told()]


def test_the_dealers_hole_card_changes_nothing_until_it_is_turned(tmp_path):
    """Under the ace, one of the two makes a natural."""
    one, two = (told_of_a_blackjack_round(tmp_path / card, card) for card in ("Kd", "6c"))
    assert [mine == yours for mine, yours in zip(one, two, strict=True)] == [True, True, False]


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
