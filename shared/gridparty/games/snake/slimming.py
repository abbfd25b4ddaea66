"""A tick's status in a few bytes. Heads, lengths, food and score follow from the changed cells.

A slim status has `n`, a flat list of `index, n` for each snake that took a turn. What else
cannot be worked out stands beside it: `patch`, `[index, {key: value}]` for snakes, and whole
values for other keys.
"""

from collections import Counter
from collections.abc import Sequence

from gridparty.games.base import BoardView, Json
from gridparty.games.snake.arena import FIRST_SNAKE, FOOD, Arena
from gridparty.games.snake.status import SnakeStatus

Cells = Sequence[tuple[int, int]]


def slim(before: Json, changed: Json, cells: Cells) -> Json:
    after = before | changed
    if after["tick"] != before["tick"] + 1 or len(after["snakes"]) != len(before["snakes"]):
        return changed
    written = Counter([value for _, value in cells])
    turns: list[int] = []
    patch, meals = [], 0
    for index, (old, new) in enumerate(zip(before["snakes"], after["snakes"], strict=True)):
        expected = old | {"n": new["n"]}
        if old["alive"] and written[FIRST_SNAKE + old["seat"]] == 1:
            ate = new["head"] in before["food"]
            expected |= {"head": new["head"], "dir": new["dir"]} | _grown(old, ate)
            meals += ate
        if new["n"] != old["n"]:
            turns += (index, new["n"])
        if expected != new:
            if expected.keys() != new.keys():
                return changed
            patch.append([index, {key: new[key] for key in new if new[key] != expected[key]}])
    made = {key: changed[key] for key in changed.keys() - {"tick", "snakes", "food", "score"}}
    if after["score"] != before["score"] + meals:
        made["score"] = after["score"]
    if "food" in changed and not _in_usual_order(before["food"], after["food"]):
        made["food"] = after["food"]
    return {"n": turns, **dict(sorted(made.items()))} | ({"patch": patch} if patch else {})


def _grown(snake: Json, ate: bool) -> Json:
    """What a step changes besides the head."""
    if not ate and snake.get("growth"):
        return {"length": snake["length"] + 1, "growth": snake["growth"] - 1}
    return {"length": snake["length"] + ate}


def _in_usual_order(old: list[list[int]], new: list[list[int]]) -> bool:
    """Whether the food that stays comes first, and then the new food, row by row."""
    added = sorted((point for point in new if point not in old), key=lambda point: point[::-1])
    return new == [point for point in old if point in new] + added


def restore(view: BoardView[SnakeStatus], given: Json, cells: Cells) -> Json:
    if "n" not in given:
        return given
    status, arena = view.status, Arena(view.width, view.height, wrap=True)
    snakes: list[Json] = [dict(snake) for snake in status["snakes"]]
    meals = 0
    for snake in snakes:
        entered = [cell for cell, value in cells if value == FIRST_SNAKE + snake["seat"]]
        if snake["alive"] and len(entered) == 1:
            ate = view.cells[entered[0]] == FOOD
            snake["dir"] = arena.around(arena.cell(snake["head"]))[entered[0]]
            snake.update(_grown(snake, ate), head=arena.point(entered[0]))
            meals += ate
    for index, n in zip(given["n"][::2], given["n"][1::2], strict=True):
        snakes[index]["n"] = n
    for index, values in given.get("patch", ()):
        snakes[index].update(values)
    touched = dict(cells)
    food = [point for point in status["food"] if arena.cell(point) not in touched]
    food += [arena.point(cell) for cell, value in sorted(cells) if value == FOOD]
    after = {"score": status["score"] + meals, "tick": status["tick"] + 1, "snakes": snakes}
    after |= {"food": food} | {key: given[key] for key in given.keys() - {"n", "patch"}}
    return {key: value for key, value in after.items() if value != status.get(key)}
