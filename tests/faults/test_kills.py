"""SIGKILL in the middle of play. CROUPIER_TEST_KILLS says how often; `pytest -s` shows the moves made."""

import random

from tests.faults.crowd import KILLS, SETTINGS, Crowd
from tests.faults.field import Field
from tests.faults.readers import Audience
from tests.faults.tools import running
from tests.kit import Server
from tests.operators import KEY, Operator
from tests.postgres import Cluster


def audience_of(crowd, *servers):
    """It follows the tables with no bot, since those stand still once their players stop."""
    return Audience([seated[0].player for seated in crowd.tables.values() if len(seated) > 1], *servers)


def assert_nothing_lost(crowd, audience, *servers):
    crowd.check()
    events = audience.check()
    servers[0].audit()
    for server in servers:
        assert "Traceback" not in server.log.read_text()
    print(f"{KILLS} kills, {crowd.answered} answered moves, {events} events to each kind of reader")


def test_each_answered_move_and_each_event_is_there_once_however_often_the_server_is_killed(tmp_path, database):
    with Server(tmp_path, database, **SETTINGS) as server, audience_of(crowd := Crowd(server), server) as audience:
        with crowd.playing():
            for _ in range(KILLS):
                crowd.play_on()
                server.kill()
                server.start()
            crowd.play_on()
        assert_nothing_lost(crowd, audience, server)


def test_two_servers_play_on_while_one_and_then_the_database_is_killed(tmp_path, postgres):
    with Cluster(postgres.programs) as cluster:
        url = cluster.new_database()
        with (
            running(Server(tmp_path, url, **SETTINGS), Server(tmp_path, url, **SETTINGS)) as servers,
            audience_of(crowd := Crowd(*servers), *servers) as audience,
        ):
            with crowd.playing():
                for kill in range(KILLS):
                    crowd.play_on()
                    if kill % 2:
                        cluster.kill()
                        cluster.start()
                    else:
                        victim = servers[kill // 2 % 2]
                        victim.kill()
                        crowd.play_on()
                        victim.start()
                crowd.play_on()
            assert_nothing_lost(crowd, audience, *servers)


def test_a_tournament_of_forty_finishes_while_two_servers_are_killed_at_random(tmp_path, postgres):
    url, kills = postgres.new_database(), 0
    with running(Server(tmp_path, url, admin_key=KEY), Server(tmp_path, url, admin_key=KEY)) as servers:
        while kills < KILLS:
            field = Field([Operator(servers[0]).player(f"entrant {kills} {each}") for each in range(40)], servers)
            with field.playing():
                while field.play_on():
                    victims = random.sample(servers, random.choice((1, 1, 2)))
                    for victim in victims:
                        victim.kill()
                    kills += len(victims)
                    # At any moment, every chip is on a table and every remaining player at exactly one.
                    servers[0].audit()
                    for victim in victims:
                        victim.launch()
                    for victim in victims:
                        victim.start()
            field.check()
            print(f"{kills} kills, {field.answered} answered moves")
        servers[0].audit()
        for server in servers:
            assert "Traceback" not in server.log.read_text()
