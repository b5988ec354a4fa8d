"""What the terminal tables say of real tables' events."""

from contextlib import ExitStack

import httpx
import pytest

from croupier import Client
from croupier.terminal.games import parts_for
from croupier.terminal.narrator import Narrator
from croupier.terminal.sentences import Sentence
from croupier.terminal.story import Story


@pytest.fixture
def listen(sqlite_casino):
    """Gives a function for all that the table's first player has been told since its last call. The second is Bob."""
    with ExitStack() as stack:

        def listen(table, tellers=None):
            ann, bob = table.players
            client = stack.enter_context(Client(sqlite_casino.url, session={"Id": ann.id, "Token": ann.token}))
            narrator = Narrator(parts_for(table.game).tellers if tellers is None else tellers, table.view(), ann.id)
            return lambda: [each.text.replace(bob.username, "Bob") for each in narrator.news(client, table.view())]

        yield listen


def test_blackjack_tells_a_split_a_bust_and_a_time_out(sqlite_casino, listen):
    table = sqlite_casino.table(players=2, turnSeconds=30)
    (ann, bob), news = table.players, listen(table)
    table.script("8s Ts 6d 8h 7c Th Kd Ac Qd 2c")
    ann.do("bet/10")
    bob.do("bet/5")
    for move in ("split", "hit", "stand"):
        ann.do(move)
    sqlite_casino.skip(31)
    assert news() == [
        "You bet 10.",
        "Bob bets 5.",
        "You get 8♠ 8♥: 16.",
        "Bob gets 10♠ 7♣: 17.",
        "The dealer gets 6♦ and a card face down.",
        "You split for 10 more.",
        "You get K♦ on hand 1: 18.",
        "You get A♣ on hand 2: soft 19.",
        "You hit.",
        "You get Q♦: 28, bust.",
        "You stand on hand 2.",
        "Bob runs out of time and stands.",
        "The dealer turns over 10♥: 16.",
        "The dealer draws 2♣: 18.",
        "You lose 10 on hand 1 by going bust.",
        "You win 10 on hand 2 by beating the dealer.",
        "Bob loses 5 to the dealer's better hand.",
    ]
    assert news() == []


def test_blackjack_says_what_a_dealers_blackjack_does(sqlite_casino, listen):
    table = sqlite_casino.table(players=2)
    (ann, bob), news = table.players, listen(table)
    table.script("6s Ts Ad 5h 6c Kh 9d")
    ann.do("bet/10")
    bob.do("bet/10")
    ann.do("insurance")
    ann.do("double")
    bob.do("leave")
    told = news()
    assert {"Bob leaves the table.", "The house stands for Bob, as the seat is empty."} < set(told)
    assert told[-4:] == [
        "The dealer turns over K♥: blackjack.",
        "You win 10 on insurance, as the dealer has blackjack.",
        "You lose 10 to the dealer's blackjack, and get the 10 of the double back.",
        "Bob loses 10 to the dealer's blackjack.",
    ]


def test_craps_tells_every_roll_between_two_looks(sqlite_casino, listen):
    table = sqlite_casino.table("craps", players=2, betSeconds=0, turnSeconds=30)
    (ann, bob), news = table.players, listen(table)
    table.dice((2, 2), (4, 5), (3, 4))
    ann.do("bet/10")
    ann.do("roll")
    bob.do("bet/5", on="come")
    ann.do("roll")
    sqlite_casino.skip(31)
    assert news() == [
        "You bet $10 on pass.",
        "You roll 2 and 2: 4. The point is 4.",
        "Bob bets $5 on come.",
        "You roll 4 and 5: 9. The point is still 4.",
        "Bob's $5 come bet moves to 9.",
        "You run out of time, so the dice are thrown for you.",
        "You roll 3 and 4: 7. Seven out!",
        "You lose $10 on pass.",
        "Bob loses $5 on come 9.",
        "Bob gets the dice after the seven-out.",
    ]


def test_holdem_tells_a_time_out_from_a_fold_and_from_leaving(sqlite_casino, listen):
    table = sqlite_casino.table("poker", players=2, autoDealSeconds=0, turnSeconds=30)
    (ann, bob), news = table.players, listen(table)
    table.script("Kd As Kc Ah")
    ann.do("deal")
    ann.do("fold")
    assert news() == [
        "A new hand begins.",
        "You post the small blind of 1.",
        "Bob posts the big blind of 2.",
        "You are dealt A♠ A♥.",
        "Cards go face down to Bob.",
        "You fold.",
        "Bob takes back 1 that nobody called.",
        "Bob wins the pot of 2, as all the others have folded.",
        "In all, you lose 1 on this hand.",
    ]
    ann.do("deal")
    sqlite_casino.skip(31)
    assert "Bob runs out of time and folds." in news()
    ann.do("deal")
    bob.do("leave")
    assert "Bob folds by leaving." in news()


def test_holdem_tells_a_showdown(sqlite_casino, listen):
    table = sqlite_casino.table("poker", players=2, autoDealSeconds=0, maxBuyIn=100)
    (ann, bob), news = table.players, listen(table)
    table.script("Kd As Kc Ah 6c 6d Kh Js 3c")
    ann.do("deal")
    ann.do("allIn")
    bob.do("call")
    told = news()
    assert {"Bob shows K♦ K♣.", "On to the flop, with 200 in the pot.", "The dealer turns 6♣ 6♦ K♥."} < set(told)
    assert told[-3:] == [
        "You lose the pot with two pair, aces and sixes.",
        "Bob wins the pot of 200 with a full house, kings over sixes.",
        "In all, you lose 100 on this hand.",
    ]


@pytest.mark.parametrize(
    ("cards", "losing", "winning"),
    [
        ("Kd Ks Jc 9h 8c 8d Qh 4s 2c", "a pair of eights, king-queen-nine kickers", "king-queen-jack kickers"),
        ("Ad Ks 3c 3h 8c 8d Qh Qs 2c", "two pair, queens and eights, king kicker", "eights, ace kicker"),
    ],
)
def test_holdem_names_the_kickers_that_decide_a_pot(sqlite_casino, listen, cards, losing, winning):
    table = sqlite_casino.table("poker", players=2, autoDealSeconds=0, maxBuyIn=100)
    (ann, bob), news = table.players, listen(table)
    table.script(cards)
    ann.do("deal")
    ann.do("allIn")
    bob.do("call")
    lost, won, _ = news()[-3:]
    assert lost == f"You lose the pot with {losing}."
    assert won.endswith(f"{winning}.")


@pytest.mark.parametrize(
    ("board", "results"),
    [
        (
            "Kh 7d 5h 4s Jc",
            [
                "Bob wins 4, a share of the pot of 8, for high with three kings.",
                "You win 4, a share of the pot of 8, for low with 7-5-4-2-A.",
            ],
        ),
        (
            "3h 7d 5h 4s Jc",
            [
                "Bob mucks their cards.",
                "You show A♠ 2♠ 9♣ 9♦.",
                "Bob loses the pot.",
                "You win the pot of 8 for high with a straight, five high, and for low with 5-4-3-2-A.",
            ],
        ),
        (
            "Kh 7d 5h Ts Jc",
            [
                "No low hand takes half of the pot.",
                "You lose the pot.",
                "Bob wins the pot of 8 with three kings.",
            ],
        ),
    ],
)
def test_hi_lo_tells_who_wins_each_half(sqlite_casino, listen, board, results):
    table = sqlite_casino.table("poker", players=2, autoDealSeconds=0, variant="omahaHiLo", showdown="muck", bigBlind=4)
    (ann, bob), news = table.players, listen(table)
    table.script(f"Kd As Kc 2s Qd 9c Qc 9d {board}")
    ann.do("deal")
    for player in (ann, bob, *(bob, ann) * 3):
        player.do("call")
    assert news()[-len(results) - 1 : -1] == results


def test_a_game_with_no_words_of_its_own_is_told_plainly(sqlite_casino, listen):
    table = sqlite_casino.table("poker", players=2, autoDealSeconds=0, turnSeconds=30)
    ann, news = table.players[0], listen(table, {})
    table.script("Kd As Kc Ah")
    ann.do("deal")
    sqlite_casino.skip(31)
    assert {
        "The house plays small blind 1 (stack 199) for you.",
        "You get A♠.",
        "Bob gets a card face down.",
        "To act (you): current bet 2, to call 1.",
        "You run out of time and fold (stack 199).",
        "Bob gets 1 back (reason Uncalled).",
        "Bob wins 1 (pot index 0, outcome Win).",
    } < set(news())


def test_events_are_read_page_by_page_and_a_gap_is_admitted():
    def answer(request):
        after = int(request.url.params["after"])
        if after == 450:
            return httpx.Response(410, headers={"X-Error-Code": "events_expired"})
        events = [
            {"Seq": seq, "Type": "Bell", "PlayerId": None, "Ring": f"{{{seq}}}"}
            for seq in range(after + 1, after + 201)
        ]
        return httpx.Response(200, json={"data": {"events": events}})

    def news(seq, version=None):
        return [each.text for each in narrator.news(client, view | {"Seq": seq, "Version": version or seq})]

    view = {"Table": {"Id": 1}, "Version": 0, "Players": []}
    narrator = Narrator({}, view)
    with Client("example.com", transport=httpx.MockTransport(answer)) as client:
        assert news(450) == [f"Bell: ring {{{seq}}}." for seq in range(1, 451)]
        assert news(500) == ["Some of what happened in the meantime is left out."]
        assert news(501) == ["Bell: ring {501}."]
        assert len(news(9000)) == 2001
        assert news(8000) == []
        # After a restore, the version leaps and the numbers of the lost events come again.
        assert news(7, 1_000_007) == ["Some of what happened in the meantime is left out."]
        assert news(8, 1_000_008) == ["Bell: ring {8}."]


def test_a_result_stays_in_sight_and_the_log_has_the_rest():
    story = Story(80)
    story.add(Sentence(str(number), stressed=number == 2) for number in range(8))
    assert [line.plain for line in story.latest(3)] == ["2", "6", "7"]
    assert ["".join(line.plain for line in story.page(page, 3)) for page in (1, 2, 3, 4)] == ["567", "234", "01", "01"]
    story.add([Sentence("mine", True, about_you=True), Sentence("theirs", True), Sentence("last", True), Sentence("8")])
    assert [line.plain for line in story.latest(3)] == ["mine", "last", "8"]
