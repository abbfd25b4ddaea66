"""The page's copy of the rules, against rounds that the engine plays."""

import copy
import json
from dataclasses import asdict

from gridparty.games.snake.steering import steps_by
from gridparty.seeds import Dice
from tests.support.browsers import in_browser
from tests.support.snake import GAME, WAYS, any_board, diffs, random_play, snapshot, step, turn

pytestmark = in_browser

FOLLOW = """async (snake, rounds) => {
  const { Replica } = await load("connection/replica.js");
  return JSON.parse(rounds).map(([board, diffs]) => {
    const replica = new Replica();
    replica.apply({ type: "snapshot", board: 0, ...board });
    return diffs.map(([status, cells], index) => {
      replica.apply({ type: "diff", board: 0, version: index + 1, status, cells }, snake.default);
      return JSON.stringify(replica.boards.get(0).status);
    }).join();
  }).map((states) => `[${states}]`).join();
}"""

PREDICT = """async ({ Predictor }, cases) => {
  const { Track } = await load("games/snake/motion.js");
  return JSON.parse(cases).map(([board, settings, keys, step, steps]) => {
    let n = 1000;
    const context = { settings, pingMs: 0, now: () => 0, act: () => ++n };
    const predictor = new Predictor(context, board, board.status.snakes[0]);
    const track = new Track(step, board.status.bodies[0].map(predictor.arena.cell));
    for (const key of keys) predictor.press(key, track);
    return predictor.forecast(track, step + steps)[0].body;
  });
}"""


async def test_slim_diffs_restore_and_bodies_follow_as_in_the_engine(site):
    rounds, expected = [], []
    for seed in map(str, range(40)):
        board = any_board(seed)
        rounds.append((asdict(snapshot(board)), []))
        expected.append([])
        for before, changed, cells in diffs(board, seed):
            rounds[-1][1].append((GAME.slim(before, changed, cells), cells))
            expected[-1].append(snapshot(board).status)
    states = await site.run("games/snake/view.js", FOLLOW, json.dumps(rounds))
    assert json.loads(f"[{states}]") == expected


def foreseeable(board, keys):
    """A case, and where the snake lies four ticks on. None if anything unforeseen happens."""
    own = board.players[0]
    if board.over or not own.alive or own.steering.queue or board.stepping or not board.started:
        return None
    view, first, later = snapshot(board), steps_by(board.ticks, own.slower), copy.deepcopy(board)
    if own.growth and "growth" not in view.status["snakes"][0]:
        return None
    own = later.players[0]
    for key in keys:
        turn(later, key, now_ms=1)
    for _ in range(4):
        if later.due_ms() is None:
            return None
        ahead = later.cells()
        step(later)
        if not own.alive or (
            own.head != board.players[0].head and ahead[own.head] != view.cells[own.head]
        ):
            return None
    steps = steps_by(later.ticks, own.slower) - first
    return (asdict(view), board.settings.model_dump(), keys, first, steps), list(own.body)


async def test_the_predicted_snake_is_where_the_engine_puts_it(site):
    found = []
    for seed in map(str, range(60)):
        board, dice = any_board(seed), Dice(seed, "keys")
        for _ in random_play(board, seed, 40):
            keys = [WAYS[dice.below(4)] for _ in range(dice.below(4))]
            found += filter(None, [foreseeable(board, keys)])
    cases, bodies = zip(*found, strict=True)
    assert len(cases) > 100
    assert await site.run("games/snake/prediction.js", PREDICT, json.dumps(cases)) == list(bodies)
