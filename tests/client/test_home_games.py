"""Each game at one keyboard, from the first prompt to the last."""

import re
import signal

import psutil
import pytest

from tests.client.terminal import ENTER_SEPARATE, LEAVE_SEPARATE, plain, playing
from tests.kit import croupier, until


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_craps_from_the_board_to_play_again():
    with playing("craps") as game:
        assert "PASS LINE" in game.answer("Would you like to play craps?", "maybe")
        assert "yes or no" in game.answer("Would you like to play craps?", "Y")
        game.answer("How many players? (1-6)", "7")
        game.answer("How many players? (1-6)", "2")
        assert "wallet of $100" in game.sees("Player 1, how much would you like to bet? (1-100)")
        with game.sandbox() as house:
            house.sandbox.script_dice(1, [(2, 2), (1, 2), (1, 3), (5, 6), (1, 1)])
        game.child.sendline("$10")
        game.answer("Pass or don't pass?", "d")
        game.answer("Player 2, how much", "back")
        game.answer("Pass or don't pass?")
        game.answer("Player 2, how much", "101")
        game.answer("Player 2, how much", "20")
        game.answer("Pass or don't pass?", "Don't pass")
        game.answer("Which player is rolling", "2")
        game.answer("Player 2 has the dice", "enter")

        assert "The point is 4." in game.answer("Player 1, would you like to place another bet?", "yes ")
        game.answer("For or against the point of 4?", "against")
        game.answer("How much?", "back")
        game.answer("For or against the point of 4?", "back")
        game.answer("Player 1, would you like to place another bet?", "y")
        game.answer("For or against the point of 4?", "for")
        game.answer("How much? (1-90)", "5")
        game.answer("Player 2, would you like to place another bet?", "y")
        game.answer("For or against the point of 4?", "against")
        game.answer("How much?", "40")
        game.answer("Player 2 has the dice", "bet")
        game.answer("Player 1 ($85), which bet?", "field 3")
        assert "Player 1 bets $3 on field." in game.answer("Player 1 ($82), which bet?")
        game.answer("Player 2 ($40), which bet?")
        game.answer("Player 2 has the dice")
        assert "Player 1 wins $3 on field." in game.answer("Player 2 has the dice")
        shown = game.answer("play again?", "yes")
        assert "Player 2 rolls 1 and 3: 4. The point is made!" in shown
        assert re.search(r"Rolls, newest last.*\n.* 4 3 4 ", shown)
        assert "Player 1: running winnings +$18, wallet $118." in shown
        assert "Player 2: running winnings -$60, wallet $40." in shown

        game.answer("Player 1, how much", "2")
        game.answer("Pass or don't pass?", "pass")
        game.answer("Player 2, how much", "40")
        game.answer("Pass or don't pass?", "d")
        game.answer("Which player is rolling", "Player 1")
        game.answer("Player 1 has the dice")
        shown = game.answer("play again?", "y")
        assert "11. A natural!" in shown
        assert "Player 2 has nothing left to bet" in shown

        game.answer("Player 1, how much", "1")
        game.answer("Pass or don't pass?")
        game.answer("Player 1 has the dice")
        assert "2. Craps!" in game.sees("play again?")
        server = game.own_server()
        game.child.sendline("no")
        assert re.search(r"Player 1 119 \+19 .*Player 2 0 -100 .*Goodbye!", game.ends(), re.DOTALL)
        assert has_ended(server)


def test_a_craps_bot_with_the_dice_waits_for_enter():
    with playing("craps", "--bots", "1") as game:
        game.answer("Would you like to play craps?", "y")
        game.answer("How many players?", "1")
        game.sees("how much")
        with game.sandbox() as house:
            house.sandbox.script_dice(1, [(2, 2), (3, 4), (3, 3), *[(4, 4)] * 4, (2, 4)])
            game.child.sendline("10")
            game.answer("Pass or don't pass?")
            game.answer("Player 1 has the dice")
            game.answer("another bet?", "n")
            game.answer("Player 1 has the dice")
            assert "Seven out!" in game.answer("play again?", "y")
            game.answer("how much", "30")
            game.answer("Pass or don't pass?")
            for rolls in range(2, 8):
                assert "Player 1 has the dice" not in game.sees("Press Enter to roll")
                assert len(house.table(1)["Rolls"]) == rolls
                game.child.sendline("")
                if rolls == 2:
                    game.answer("another bet?", "n")
        assert "running winnings +$20" in game.answer("play again?", "n")
        game.ends()


def test_craps_bots_get_their_bets_down_however_quickly_the_dice_are_rolled():
    with playing("craps", "--bots", "3") as game:
        game.answer("Would you like to play craps?", "y")
        game.answer("How many players?", "1")
        game.sees("how much")
        with game.sandbox() as house:
            house.sandbox.script_dice(1, [(3, 4)] * 3)
        game.child.send("10\n\n\ny\n10\n\n\ny\n10\n\n\nn\n")
        assert game.ends().count("Bot wins $10 on pass.") == 9


def test_blackjack_for_two_people_and_a_bot():
    with playing("blackjack", "--bots", "1") as game:
        game.answer("How many people are playing? (1-4", "Al and [b]Zoë")
        game.sees("Al, your bet? (1-100)")
        with game.sandbox() as house:
            house.sandbox.script_cards(1, ["8s", "As", "Tc", "7d", "8h", "Ks", "Qc", "Th", "3c", "Td", "9c"])
        game.child.sendline("50")
        game.answer("[b]Zoë, your bet?", "back")
        game.answer("Al, your bet?", "$10")
        game.answer("[b]Zoë, your bet?", "20")
        shown = game.answer("Al, your move?", "fold")
        assert "Dealer shows 7" in shown
        assert "[b]Zoë gets A♠ K♠: blackjack." in shown
        assert "[p] split" in shown
        assert "Player 1" not in shown
        assert "not one of your moves" in game.answer("Al, your move?", "?")
        assert "Play the pair as two hands" in game.answer("Al, your move?", "Split")
        game.answer("Al, your move?", "d")
        game.answer("Al, your move?", "stand")
        shown = game.answer("Play again?", "N")
        assert "Dealer has 17" in shown
        assert "Al wins 30 and has 130 coins." in shown
        assert "[b]Zoë wins 30 and has 130 coins." in shown
        assert re.search(r"Final standings.*\[b\]Zoë 130", game.ends(), re.DOTALL)


def test_holdem_shows_cards_only_to_whoever_has_the_keyboard():
    with playing("poker") as game:
        game.answer("How many people are playing?", "2")
        game.answer("How many bots?", "0")
        game.answer("Pass the keyboard to Player 1")
        game.sees("Player 1, your move?")
        with game.sandbox() as house:
            house.sandbox.script_cards(1, ["As", "Kd", "Ah", "Kc", "2c", "7d", "9h", "Js", "3c"])
        game.child.sendline("fold")
        assert "Player 2 wins the pot of 2, as all the others have folded." in game.answer("Play another hand?", "yes")

        game.output = ""
        for player, to_call, move in [(2, 1, "raise 10"), (1, 8, "c"), *[(1, 0, "check"), (2, 0, "check")] * 3]:
            game.answer(f"Pass the keyboard to Player {player}")
            shown = game.answer(f"Player {player}, your move?", move)
            own, other = ("A♠ A♥", "K♦") if player == 1 else ("K♦ K♣", "A♠")
            assert f"To call {to_call}" in shown
            assert own in shown
            assert other not in shown
        shared = plain(
            re.sub(f"{re.escape(ENTER_SEPARATE)}.*?({re.escape(LEAVE_SEPARATE)}|$)", "", game.output, flags=re.S)
        )
        assert all(f"{stage} · Pot 20" in shared for stage in ("Flop", "Turn", "River"))
        assert not re.search("A♠|A♥|K♦|K♣|Your cards", shared)

        assert "Player 1 wins the pot of 20 with a pair of aces." in game.answer("Play another hand?", "no")
        assert re.search(r"Player 1 109 \+9 .*Player 2 91 -9 ", game.ends(), re.DOTALL)


def test_ctrl_c_leaves_cleanly_and_a_real_servers_settings_are_left_alone(tmp_path):
    with playing("poker", "--bots", "2", database=f"sqlite:///{tmp_path}/real.db", bot_seconds=9) as game:
        game.answer("How many people are playing?")
        game.sees("Player 1, your move?")
        server = game.own_server()
        game.child.sendintr()
        assert "Goodbye!" in game.ends()
    assert has_ended(server)
    assert not list(tmp_path.iterdir())


def test_the_end_of_input_leaves_cleanly():
    with playing("craps") as game:
        game.sees("Would you like to play craps?")
        server = game.own_server()
        game.child.sendeof()
        assert "Goodbye!" in game.ends()
    assert has_ended(server)


def test_the_server_ends_even_with_a_game_that_is_killed():
    with playing("craps") as game:
        game.sees("Would you like to play craps?")
        server = game.own_server()
        game.child.kill(signal.SIGKILL)
        until(lambda: has_ended(server))


@pytest.mark.parametrize(
    ("option", "sentence"), [(["--bots", "5"], "room for 0 to 4 bots"), (["--url", "ftp://example.com"], "address")]
)
def test_a_bad_option_gets_one_sentence(option, sentence):
    result = croupier("play", "blackjack", *option)
    assert (result.returncode, result.stdout) == (1, "")
    assert sentence in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_two_people_play_blackjack_where_the_dealer_peeks():
    with playing("blackjack", "--bots", "0", "--option", "peek=true", "--option", "minBet=5") as game:
        game.answer("How many people are playing?", "Ann, Bob")
        game.sees("Ann, your bet? (5-100)")
        with game.sandbox() as house:
            house.sandbox.script_cards(1, ["Th", "Td", "As", "Kh", "Kd", "8c"])
        game.child.sendline("10")
        game.answer("Bob, your bet?", "10")
        for name, move in (("Ann", "no insurance"), ("Bob", "no insurance"), ("Bob", "stand"), ("Ann", "stand")):
            game.answer(f"{name}, your move?", move)
        assert "Ann wins 10 and has 110 coins." in game.answer("Play again?", "no")
        game.ends()


def test_craps_takes_options_but_not_a_least_bet_that_nobody_has():
    with playing("craps", "--option", "minBet=500") as game:
        game.answer("Would you like to play craps?", "yes")
        game.answer("How many players?", "1")
        game.sees("each player has 100 coins, so minBet cannot be 500.")
