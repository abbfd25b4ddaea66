"""Random moves for any game."""

DIRECTIONS = ["up", "down", "left", "right"]


def random_action(rng, game, side=9):
    cell = {"x": rng.randrange(side), "y": rng.randrange(side)}
    if game == "snake":
        return {"kind": "turn", "dir": rng.choice(DIRECTIONS)}
    if game == "2048":
        slide = {"kind": "slide", "dir": rng.choice(DIRECTIONS)}
        return slide if rng.random() < 0.95 else {"kind": "remove", **cell}
    kind = rng.choice(["reveal", "chord", "mark", "mark"])
    mark = {"mark": rng.choice(["flag", "question", "none"])} if kind == "mark" else {}
    return {"kind": kind, **cell, **mark}
