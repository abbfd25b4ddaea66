"""Who wins Claim and Flags: bots of each level, equal bots by seat, and one who only guesses.

    python -m benchmarks.minesweeper_versus [--rounds N] [--seeds NAME]

Rounds go through the engine on its own clock, so the figures are the same on every machine.
"""

import argparse
import statistics
from collections.abc import Sequence
from dataclasses import replace

from benchmarks.minesweeper_tables import GAME, Player, blind_cell, play
from gridparty.games.base import Level, Plan, Situation
from gridparty.games.minesweeper.actions import Mark


def bot(level: Level) -> Player:
    return lambda situation: GAME.think(replace(situation, level=level))


def spammer(situation: Situation) -> Plan:
    """Flags a cell at random, ten times a second."""
    x, y = blind_cell(situation)
    return Plan([Mark(x=x, y=y, mark="flag")], 100)


PLAYERS = {"easy": bot("easy"), "medium": bot("medium"), "hard": bot("hard"), "spammer": spammer}
PAIRS = (("hard", "medium"), ("medium", "easy"), ("easy", "spammer"), ("medium", "medium"))
MATCHES = (
    *(("Claim", pair) for pair in PAIRS),
    ("Big claim", ("medium",) * 4),
    ("Big claim", ("medium",) * 8),
    *(("Flags", pair) for pair in PAIRS),
    ("Flags", ("medium",) * 4),
)


def report(preset: str, names: Sequence[str], seeds: Sequence[str]) -> None:
    """A tie is a part of a win for each. In Flags, equal bots are counted in order of play."""
    chosen = next(each.settings for each in GAME.info.presets if each.name == preset)
    wins, times = [0.0 for _ in names], []
    for seed in seeds:
        played = play("versus", chosen, [PLAYERS[name] for name in names], seed)
        lines = played.round.tables[0].status["players"]
        best = max(line["points"] for line in lines)
        leaders = [(at, line["seat"]) for at, line in enumerate(lines) if line["points"] == best]
        for place, seat in leaders:
            wins[place if len(set(names)) == 1 else seat] += 1 / len(leaders)
        times.append(played.time_ms / 1000)
    shares = ", ".join(f"{n} {won / len(seeds):.0%}" for n, won in zip(names, wins, strict=True))
    low, *_, high = statistics.quantiles(times, n=10)
    print(f"{preset:9} {statistics.median(times):3.0f} s ({low:.0f} to {high:.0f}): {shares}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--seeds", default="unseen", help="what each round's seed begins with")
    arguments = parser.parse_args()
    seeds = [f"{arguments.seeds} {number}" for number in range(arguments.rounds)]
    print(f"Of {len(seeds)} rounds: the median length (10th to 90th percentile), and who won")
    for preset, names in MATCHES:
        report(preset, names, seeds)


if __name__ == "__main__":
    main()
