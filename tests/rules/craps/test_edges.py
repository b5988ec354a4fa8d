"""House edges, solved exactly from the settlement code over all 36 rolls and every state of the bet and the table."""

from fractions import Fraction
from functools import cache
from itertools import combinations, product

import pytest

from croupier.rules.games.craps.kinds import KINDS, kinds_at
from croupier.rules.games.craps.settlement import next_point, resolve
from croupier.rules.games.craps.state import Bet

BOX = (4, 5, 6, 8, 9, 10)
POINTS = (None, *BOX)
WAYS = {total: 6 - abs(total - 7) for total in range(2, 13)}
STAKE = 120  # Every payout on it is a whole number of coins.


@cache
def worth(bet, field_twelve=2):
    """The expected win when the bet is next decided, by the table's point. A changed bet never changes back."""
    rows = []
    for point in POINTS:
        row = [Fraction(36 * (other == point)) for other in POINTS] + [Fraction(0)]
        for dice in product(range(1, 7), repeat=2):
            win, stays = resolve(bet, point, dice, kinds_at(field_twelve))
            after = next_point(point, dice)
            if win is not None:
                row[-1] += win
            elif stays == bet:
                row[POINTS.index(after)] -= 1
            else:
                row[-1] += worth(stays, field_twelve)[after]
        rows.append(row)
    for column in range(len(rows)):
        pivot = rows[column] = [cell / rows[column][column] for cell in rows[column]]
        rows = [
            row if row is pivot or not row[column] else [a - row[column] * b for a, b in zip(row, pivot, strict=True)]
            for row in rows
        ]
    return {point: row[-1] for point, row in zip(POINTS, rows, strict=True)}


def edges(on, number=None, field_twelve=2):
    """One for each point, and the come-out: a set of one where the point makes no difference."""
    return {-win / STAKE for win in worth(Bet(1, on, STAKE, number), field_twelve).values()}


HOPS = [10 * low + high for low in range(1, 7) for high in range(low, 7)]
PUBLISHED = [
    (["pass", "come"], [None], "7/495"),
    (["dontPass", "dontCome"], [None], "3/220"),
    (["passOdds", "dontPassOdds", "comeOdds", "dontComeOdds"], BOX, "0"),
    (["field"], [None], "1/18"),
    (["place"], [4, 10], "1/15"),
    (["place"], [5, 9], "1/25"),
    (["place"], [6, 8], "1/66"),
    (["buy", "lay"], [4, 10], "1/60"),
    (["buy", "lay"], [5, 9], "1/50"),
    (["buy", "lay"], [6, 8], "1/44"),
    (["hard"], [4, 10], "1/9"),
    (["hard"], [6, 8], "1/11"),
    (["big6", "big8"], [None], "1/11"),
    (["anySeven"], [None], "1/6"),
    (["anyCraps", "three", "eleven", "crapsEleven"], [None], "1/9"),
    (["hop"], [hop for hop in HOPS if hop % 11], "1/9"),
    (["two", "twelve"], [None], "5/36"),
    (["hop"], [hop for hop in HOPS if not hop % 11], "5/36"),
    (["horn"], [None], "1/8"),
    (["world"], [None], "2/15"),
]


@pytest.mark.parametrize(
    ("on", "number", "edge"),
    [(on, number, edge) for kinds, numbers, edge in PUBLISHED for on in kinds for number in numbers],
)
def test_edge_is_the_published_fraction(on, number, edge):
    assert edges(on, number) == {Fraction(edge)}


def test_a_triple_twelve_halves_the_edge_of_the_field():
    assert edges("field", field_twelve=3) == {Fraction(1, 36)}


@pytest.mark.parametrize("number", BOX)
def test_a_put_bet_is_even_money_on_its_number_before_a_seven(number):
    assert edges("come", number) == {Fraction(6 - WAYS[number], 6 + WAYS[number])}


def chance_of_exactly(count, weights, end):
    """That so many different numbers come before the end, by inclusion and exclusion."""
    return sum(
        (-1) ** (count - size) * Fraction(end) / (end + sum(weights.values()) - sum(weights[each] for each in within))
        for collected in combinations(weights, count)
        for size in range(count + 1)
        for within in combinations(collected, size)
    )


@pytest.mark.parametrize(
    ("on", "numbers", "pays", "percent"),
    [
        ("small", range(2, 7), 30, 18.30),
        ("tall", range(8, 13), 30, 18.30),
        ("all", [*range(2, 7), *range(8, 13)], 150, 20.61),
    ],
)
def test_edge_of_all_tall_and_small(on, numbers, pays, percent):
    edge = 1 - (pays + 1) * chance_of_exactly(len(numbers), {number: WAYS[number] for number in numbers}, 6)
    assert edges(on) == {edge}
    assert round(float(edge) * 100, 2) == percent


def test_edge_of_fire():
    made = {point: Fraction(WAYS[point] ** 2, WAYS[point] + 6) for point in BOX}
    seven_out = 24 - sum(made.values())
    edge = 1 - sum((pays + 1) * chance_of_exactly(n, made, seven_out) for n, pays in {4: 24, 5: 249, 6: 999}.items())
    assert -worth(Bet(1, "fire", STAKE))[None] / STAKE == edge
    assert round(float(edge) * 100, 2) == 20.76


def test_fire_still_favours_the_house_when_a_new_shooter_takes_over_a_point():
    assert min(edges("fire")) > 0


def test_every_kind_has_its_edge_checked():
    assert {on for kinds, _, _ in PUBLISHED for on in kinds} | {"put", "all", "tall", "small", "fire"} == set(KINDS)
