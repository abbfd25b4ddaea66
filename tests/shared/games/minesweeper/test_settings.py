import pytest

from gridparty.errors import Refusal
from tests.shared.games.minesweeper.tables import GAME, dealt, settled


def test_defaults():
    settings = settled()
    assert (settings.width, settings.height, settings.mines) == (16, 16, 40)
    assert (settings.no_guess, settings.show_boards) == (True, "none")


@pytest.mark.parametrize("mode", ["coop", "race"])
def test_lives_follow_the_company_unless_chosen(mode):
    assert settled(mode, players=1).lives == 1
    assert settled(mode, players=2).lives == 3
    assert settled(mode, players=2, lives=1).lives == 1


def test_a_layout_sets_size_and_mines_and_settles_once():
    settings = settled(layout=["*..", "..*"], width=50, mines=7)
    assert (settings.width, settings.height, settings.mines) == (3, 2, 2)
    assert not settings.no_guess
    assert GAME.settle(settings, "coop", 5) == settings


@pytest.mark.parametrize(
    ("mode", "chosen", "cause"),
    [
        ("coop", {"width": 3, "height": 3, "mines": 9}, "at most 8 mines"),
        ("race", {"width": 3, "height": 3, "mines": 8}, "at most 7 mines"),
        ("race", {"width": 101, "height": 100}, "at most 10000 cells"),
        ("race", {"layout": ["*" + "." * 100] * 100}, "at most 10000 cells"),
        ("race", {"show_boards": "all"}, "each other's boards"),
        ("coop", {"layout": []}, "0x0"),
        ("coop", {"layout": ["*."]}, "2x1"),
        ("coop", {"layout": ["*.", "."]}, "Row 2 .* has 1 cells"),
        ("coop", {"layout": ["*.", ".x"]}, "Row 2 .* holds 'x'"),
        ("coop", {"layout": ["..", ".."]}, "at least one mine"),
        ("coop", {"layout": ["**", "**"]}, "one safe cell"),
    ],
)
def test_settings_that_cannot_work_are_refused(mode, chosen, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        settled(mode, **chosen)
    assert refusal.value.code == "bad_settings"


def test_showing_boards_to_spectators_is_unranked():
    assert GAME.ranked(settled("race"), "race")
    assert not GAME.ranked(settled("race", show_boards="spectators"), "race")


@pytest.mark.parametrize("no_guess", [True, False])
@pytest.mark.parametrize("preset", GAME.presets, ids=lambda preset: preset.name)
def test_every_preset_deals_a_race(preset, no_guess):
    for seed in "abcde":
        board = dealt(seed, "race", no_guess=no_guess, **preset.settings)
        assert 0 in board.cells()
        assert 0 < board.score < board.status()["safe"]
