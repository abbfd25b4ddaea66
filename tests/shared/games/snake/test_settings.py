from itertools import combinations, islice, product

import pytest
from pydantic import ValidationError

from gridparty.errors import Refusal
from gridparty.games.snake.arena import Arena
from gridparty.games.snake.placing import capacity
from gridparty.games.snake.settings import SnakeSettings
from tests.support.snake import GAME, deal


@pytest.mark.parametrize(
    ("chosen", "mode", "players", "lives", "target"),
    [
        ({}, "coop", 1, 1, None),
        ({"lives": None}, "coop", 2, 2, None),
        ({}, "race", 2, 1, 30),
        ({"target": None, "lives": 3}, "race", 2, 3, None),
        ({"width": 5, "height": 5}, "race", 2, 1, 25),
        ({"target": 999}, "coop", 1, 1, 225),
    ],
)
def test_defaults_follow_the_mode_and_the_company(chosen, mode, players, lives, target):
    settled = GAME.settle(SnakeSettings(**chosen), mode, players)
    assert (settled.lives, settled.target) == (lives, target)
    assert GAME.settle(SnakeSettings(**settled.model_dump()), mode, players + 1) == settled


@pytest.mark.parametrize(
    "chosen", [{"width": 4}, {"height": 65}, {"tick_ms": 19}, {"lives": 0}, {"target": 3}]
)
def test_settings_out_of_range_are_invalid(chosen):
    with pytest.raises(ValidationError):
        SnakeSettings(**chosen)


def test_a_team_needs_room_and_something_to_do():
    with pytest.raises(Refusal, match="room for 3 snakes"):
        deal(seats=range(4), width=5, height=5)
    with pytest.raises(Refusal, match="higher target"):
        deal(seats=range(4), target=12)


@pytest.mark.parametrize("preset", GAME.presets, ids=lambda preset: preset.name)
def test_every_preset_takes_a_full_team(preset):
    assert deal(seats=range(8), **preset.settings).score == 24


def test_every_team_that_is_admitted_starts_apart_with_room_ahead():
    for width, height in product([5, 6, 11, 12, 15, 64], [5, 6, 7, 15, 16]):
        arena = Arena(width, height, wrap=False)
        for size in range(2, min(8, capacity(arena)) + 1):
            players = deal(seats=range(size), width=width, height=height).players
            ways = [{*p.body, *islice(arena.ray(p.head, p.steering.dir), 2)} for p in players]
            assert [len(way) for way in ways] == [5] * size
            for one, other in combinations(ways, 2):
                assert min(arena.distance(a, b) for a in one for b in other) >= 2
