"""The Gymnasium and PettingZoo environments, through those libraries' own interfaces."""

import json
import re
import subprocess
import sys
from functools import partial
from runpy import run_path

import gymnasium
import numpy as np
import pettingzoo
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import api_test, render_test, seed_test

from croupier import simulate
from croupier.envs import BlackjackEnv, CrapsEnv, PokerEnv
from tests.kit import ROOT

BLACKJACK, CRAPS = "croupier/Blackjack-v0", "croupier/Craps-v0"
poker = partial(pettingzoo.make, "aec", "croupier/Poker-v0")


def open_names(env, mask):
    return {env.action_names[index] for index in np.flatnonzero(mask)}


def step(env, name):
    return env.step(env.action_names.index(name))


@pytest.mark.parametrize("name", [BLACKJACK, CRAPS])
def test_gymnasium_accepts_it_alone_and_in_a_vector(name):
    check_env(gymnasium.make(name, render_mode="ansi").unwrapped)
    envs = gymnasium.make_vec(name, 3)
    _, info = envs.reset(seed=0)
    envs.action_space.seed(0)
    for _ in range(60):
        *_, info = envs.step(envs.action_space.sample(tuple(info["action_mask"])))
        assert not info["masked"].any()
    assert len({view["Fairness"]["Commitment"] for view in info["view"]}) == 3


@pytest.mark.parametrize("seats", [2, 3, 9])
def test_pettingzoo_accepts_it(seats):
    api_test(poker(seats=seats), 50)
    seed_test(partial(poker, seats=seats))
    render_test(partial(poker, seats=seats))


@pytest.mark.parametrize(
    ("name", "options", "episodes"),
    [
        (BLACKJACK, {"bets": [5, 25], "penetration": 0.75, "decks": 1, "payout": "6:5"}, 300),
        (CRAPS, {"bets": [3, 50], "maxBet": 60, "odds": 2}, 8),
    ],
)
def test_rewards_are_what_the_balance_gains(name, options, episodes):
    env, rng, played = gymnasium.make(name, **options).unwrapped, np.random.default_rng(0), set()
    for episode in range(episodes):
        _, info = env.reset(seed=None if episode else 1)
        balance, total, done = info["view"]["You"]["Balance"], 0, False
        while not done:
            assert (env.action_masks() == info["action_mask"]).all()
            action = rng.choice(np.flatnonzero(info["action_mask"])) if rng.random() < 0.8 else 0
            played.add(env.action_names[action].split()[0])
            observation, reward, done, _, info = env.step(action)
            assert observation in env.observation_space
            total += reward
        assert total * options["bets"][0] == pytest.approx(info["view"]["You"]["Balance"] - balance)
    assert played == {each.split()[0] for each in env.action_names}
    assert options.keys() - {"bets"} <= {
        key for key, value in info["view"]["Options"].items() if options.get(key) == value
    }


@pytest.mark.parametrize(
    "options",
    [
        {"seats": 2},
        {"seats": 5, "ante": 1, "bigBlind": 3, "maxBuyIn": 61},
        {"seats": 10, "variant": "omahaHiLo", "straddle": True, "showdown": "muck"},
        {"seats": 3, "variant": "shortDeck", "limit": "fixed", "blindBy": "button", "ante": 2, "anteBy": "bigBlind"},
        {"seats": 9},
    ],
)
def test_poker_rewards_are_what_the_stacks_gain_and_sum_to_zero(options):
    env, rng, buttons = poker(**options), np.random.default_rng(0), set()
    for hand in range(25):
        env.reset(seed=None if hand else 1)
        rewards = {}
        for agent in env.agent_iter():
            observation, reward, done, _, info = env.last()
            view = info["view"]
            assert observation in env.observation_space(agent)
            assert not info["masked"]
            if done:
                (me,) = (player for player in view["Players"] if player["Id"] == view["You"]["Id"])
                assert reward * view["Options"]["bigBlind"] == pytest.approx(me["Stack"] - env.stack)
                rewards[agent] = reward
                buttons |= {agent} if me["Seat"] == view["Button"] else set()
            env.step(None if done else rng.choice(np.flatnonzero(observation["action_mask"])))
        assert list(rewards) == env.possible_agents
        assert sum(rewards.values()) == pytest.approx(0)
    assert buttons == set(rewards)


def test_poker_sizes_and_features():
    env = PokerEnv(seats=2, maxBuyIn=40, render_mode="ansi")
    env.reset(seed=0)
    step(env, "raise 1 pot")
    seen = env.observe(env.agent_selection)["observation"]
    assert (seen[:52].sum(), seen[52:104].sum(), *seen[104:108]) == (2, 0, 1, 0, 0, 0)
    assert seen[108:110] * 40 == pytest.approx([8, 4])
    assert seen[110:123] == pytest.approx([38 / 40, 0, 1, 0, 0, 2 / 40, 0, 0, 0, 0, 0, 0, 0])
    assert seen[123:] == pytest.approx([34 / 40, 1, 0, 0, 0, 6 / 40, 0, 0, 0, 1, 0, 0, 0])
    assert "Pot: 8" in env.render()
    step(env, "raise 2 pot")
    agent = env.agent_selection
    assert env.infos[agent]["view"]["CurrentBet"] == 30
    assert open_names(env, env.observe(agent)["action_mask"]) == {"fold", "call", "raise least", "allIn"}
    step(env, "raise 2 pot")
    assert (env.rewards[agent], env.infos[agent]["masked"]) == (-3, True)


@pytest.mark.parametrize(
    ("options", "cards", "raises"),
    [
        ({"variant": "omaha"}, 4, {"raise least", "raise 0.5 pot", "raise 1 pot"}),
        ({"variant": "short-deck", "limit": "fixed", "ante": 2}, 2, {"raise least"}),
    ],
)
def test_poker_masks_what_the_limit_forbids(options, cards, raises):
    env = PokerEnv(seats=2, **options)
    env.reset(seed=0)
    seen = env.observe(env.agent_selection)
    assert (seen["observation"].shape, seen["observation"][:52].sum()) == ((136,), cards)
    assert open_names(env, seen["action_mask"]) == {"fold", "call", *raises}


def test_a_masked_action_plays_the_default_move():
    env = BlackjackEnv(minBet=25)
    _, info = env.reset(seed=0)
    assert open_names(env, info["action_mask"]) == {"bet 25"}
    *_, done, _, info = step(env, "hit")
    cards = info["view"]["Players"][0]["Cards"]
    assert (info["masked"], done, len(cards)) == (True, False, 2)
    *_, done, _, info = step(env, "bet 25")
    assert (info["masked"], done, info["view"]["Players"][0]["Cards"]) == (True, True, cards)

    env = CrapsEnv()
    env.reset(seed=0)
    observation, *_, info = step(env, "roll")
    assert info["masked"]
    assert [env.observation_names[index] for index in np.flatnonzero(observation)] == ["point off", "pass"]
    assert step(env, "remove field")[-1]["view"]["Dice"]

    env = PokerEnv(seats=2, raises=[1000])
    env.reset(seed=0)
    step(env, "call")
    step(env, "raise 1000 pot")
    assert env.last()[-1]["view"]["Log"][-1]["Action"] == "check"


def test_endless_betting_at_craps_is_cut_short_by_a_roll():
    env = CrapsEnv()
    env.reset(seed=0)
    infos = [step(env, "bet 10 on field")[-1] for _ in range(101)]
    assert [(info["masked"], bool(info["view"]["Dice"])) for info in infos] == [(False, False)] * 100 + [(True, True)]


def test_a_seed_deals_what_it_deals_in_a_simulation():
    env, total = BlackjackEnv(penetration=0.5), 0
    for episode in range(100):
        env.reset(seed=None if episode else 7)
        _, reward, done, *_ = step(env, "bet 10")
        total += reward if done else step(env, "stand")[1]
    bot = [lambda view: ("bet", 10) if view["Phase"] == "Betting" else "stand"]
    assert simulate("blackjack", bot, 100, 7, penetration=0.5)["Bots"][0]["Mean"] == pytest.approx(total)


def test_blackjack_observations_do_not_depend_on_the_hole_card():
    env, seen = BlackjackEnv(), {}
    for episode in range(400):
        env.reset(seed=None if episode else 0)
        observation, _, done, _, info = step(env, "bet 10")
        if not done:
            (up,) = info["view"]["Dealer"]["Cards"]
            shown = (up["Value"], *sorted(card["Value"] for card in info["view"]["Players"][0]["Cards"]))
            hole = step(env, "stand")[-1]["view"]["Dealer"]["Cards"][1]["Value"]
            seen.setdefault(shown, []).append((hole, (*observation, *info["action_mask"])))
    assert sum(len({hole for hole, _ in rounds}) > 1 for rounds in seen.values()) > 30
    assert all(len({observed for _, observed in rounds}) == 1 for rounds in seen.values())


def test_poker_observations_do_not_depend_on_hidden_cards():
    """Over many deals played alike, all that changes is the agent's own cards and the board."""
    env, rest = PokerEnv(seats=3, render_mode="ansi"), {}
    for seed in range(12):
        env.reset(seed=seed)
        for turn in range(12):
            for agent in env.agents:
                seen, view = env.observe(agent), env.infos[agent]["view"]
                (me,) = (player for player in view["Players"] if player["Id"] == view["You"]["Id"])
                codes = [card["Code"] for card in me["Cards"] + view["Board"]]
                marked = [
                    "23456789TJQKA"[i % 13] + "cdhs"[i // 13 % 4] for i in np.flatnonzero(seen["observation"][:104])
                ]
                assert sorted(marked) == sorted(codes) == sorted(re.findall(r'"Code": "(..)"', json.dumps(view)))
                others = seen["observation"][104:], seen["action_mask"]
                assert data_equivalence(others, rest.setdefault((turn, me["Seat"]), others), exact=True)
            assert len(re.findall(r"\b(?:\d+|[JQKA])[cdhs]\b", env.render())) == len(codes)
            step(env, "call")
        assert all(env.terminations.values())


def test_changing_a_view_harms_nothing():
    env = BlackjackEnv()
    env.reset(seed=0)
    view = step(env, "bet 10")[-1]["view"]
    before = json.dumps(dict(view))
    view["Dealer"]["Cards"][0].clear()
    env.reset(seed=0)
    assert json.dumps(dict(step(env, "bet 10")[-1]["view"])) == before


@pytest.mark.parametrize(
    ("make", "options", "cause"),
    [
        (BlackjackEnv, {"deks": 2}, "deks"),
        (BlackjackEnv, {"decks": 9}, "decks"),
        (BlackjackEnv, {"bets": [5], "minBet": 10}, "from 10 to"),
        (CrapsEnv, {"bets": "5"}, "bets"),
        (CrapsEnv, {"render_mode": "rgb_array"}, "render_mode"),
        (PokerEnv, {"seats": 11}, "seats"),
        (PokerEnv, {"maxBuyIn": 1, "minBuyIn": 1, "seats": 2}, "maxBuyIn"),
        (PokerEnv, {"raises": [0]}, "raises"),
    ],
)
def test_a_bad_option_gets_one_line(make, options, cause):
    with pytest.raises(ValueError, match=rf"\A.*{cause}.*\Z"):
        make(**options)


@pytest.mark.parametrize("make", [BlackjackEnv, CrapsEnv, PokerEnv])
def test_a_bad_step_gets_one_line(make):
    env = make()
    with pytest.raises(ResetNeeded):
        env.step(0)
    env.reset(seed=0)
    for action in (-1, 1000, "hit", 1.5, None):
        with pytest.raises(ValueError, match="whole number from 0 to"):
            env.step(action)


@pytest.mark.slow
def test_imports_with_and_without_the_extra():
    program = f"""
import sys, croupier
assert not {{"numpy", "gymnasium", "pettingzoo", "croupier.envs"}} & set(sys.modules)
sys.modules["gymnasium"] = None
try:
    import croupier.envs
except ImportError as error:
    print(error)
del sys.modules["gymnasium"]
import gymnasium
gymnasium.make("croupier.envs:{CRAPS}").reset()
assert not {{"fastapi", "sqlalchemy"}} & set(sys.modules)
"""
    (line,) = subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()
    assert "gymnasium" in line
    assert "[envs]" in line


@pytest.mark.slow
def test_the_example_learns_to_beat_random_play():
    example, rng, env = run_path(str(ROOT / "examples/learn_blackjack.py")), np.random.default_rng(0), BlackjackEnv()

    def results(policy):
        for episode in range(600):
            (observation, info), done = env.reset(seed=None if episode else 99), False
            while not done:
                observation, reward, done, _, info = env.step(policy(observation, info))
            yield reward

    learned = results(partial(example["best"], example["learn"](5000, 0)))
    gain = np.array(list(learned)) - list(results(lambda _, info: rng.choice(np.flatnonzero(info["action_mask"]))))
    assert gain.mean() > 3 * gain.std() / len(gain) ** 0.5


def test_the_manuals_programs_run(capsys):
    blocks = re.findall(r"^```python\n(.*?)^```", (ROOT / "docs/environments.md").read_text(), re.DOTALL | re.MULTILINE)
    for block in blocks:
        exec(block, {})
        assert capsys.readouterr().out
    assert len(blocks) == 2


def test_a_dealer_who_peeks_adds_an_action_and_a_masked_one_declines():
    env = BlackjackEnv(peek=True)
    assert env.action_names == (*BlackjackEnv().action_names, "noInsurance")
    observation, _ = env.reset(seed=0)
    while not observation[4]:
        observation, _, ended, _, info = step(env, "stand")
        if ended:
            env.reset()
    assert open_names(env, info["action_mask"]) == {"insurance", "noInsurance"}
    observation, *_, info = step(env, "hit")
    assert (info["masked"], observation[4], info["view"]["Players"][0]["Insurance"]) == (True, 0, 0)


@pytest.mark.parametrize("working", [False, True])
def test_craps_bets_work_on_a_come_out_if_asked(working):
    env = CrapsEnv(working=working)
    env.reset(seed=0)
    *_, info = step(env, "bet 10 on place 6")
    assert info["view"]["Players"][0]["Bets"][0]["Working"] is working
