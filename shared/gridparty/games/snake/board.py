"""The rules of Snake."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from gridparty.errors import Refusal
from gridparty.games.base import IDLE_MS, Board, Change, Json, Move
from gridparty.games.snake.actions import Turn
from gridparty.games.snake.arena import EMPTY, FIRST_SNAKE, FOOD, Arena
from gridparty.games.snake.placing import Place, clear_place, starting_places
from gridparty.games.snake.player import Player
from gridparty.games.snake.settings import SnakeSettings
from gridparty.games.snake.steering import Order, Steering
from gridparty.seeds import Dice, Ranking

RESPAWN_TICKS = 4
"""How long a crashed snake stays off the board: time for its player to see what happened."""
HORIZON = 256
"""How many ticks ahead a turn may be meant for. Until then it holds up the turns behind it."""
_ONE_FOOD = 840
"""One food's worth of `haste`: it divides evenly among any team of up to eight."""


@dataclass(slots=True, kw_only=True)
class SnakeBoard(Board):
    settings: SnakeSettings
    seed: str
    grid: list[int]
    players: list[Player] = field(default_factory=list)
    """In order of arrival, and never fewer, so that a client can keep `bodies` beside them."""
    food: list[int] = field(default_factory=list)
    served: int = 0
    """How many foods there have been."""
    haste: int = 0
    ticks: int = 0
    next_ms: int = 0
    wait_until_ms: int = 0
    """If the last snake in play drops out, the board waits until then for its player."""
    before: dict[int, int] = field(default_factory=dict)
    """What the cells written in this step held before it. Empty between steps."""

    @classmethod
    def new(cls, settings: SnakeSettings, seed: str, seats: Sequence[int]) -> "SnakeBoard":
        board = cls(
            width=settings.width,
            height=settings.height,
            settings=settings,
            seed=seed,
            grid=[EMPTY] * (settings.width * settings.height),
            next_ms=settings.tick_ms,
        )
        for seat, place in zip(
            sorted(seats), starting_places(board.arena, len(seats)), strict=True
        ):
            board._bring_on(board._enrol(seat), place)
        board._conclude()
        return board

    @property
    def arena(self) -> Arena:
        return Arena(self.width, self.height, self.settings.wrap)

    @property
    def tick_ms(self) -> int:
        whole = 100 * _ONE_FOOD
        share = max(whole - 2 * self.haste, 40 * _ONE_FOOD)
        return (self.settings.tick_ms * share + whole // 2) // whole

    @property
    def stepping(self) -> bool:
        """Whether a key moves the snake at once. In company that would move everyone."""
        return self.settings.step_on_key and sum(not p.away for p in self.players) == 1

    def cells(self) -> list[int]:
        return list(self.grid)

    def status(self) -> Json:
        arena = self.arena
        return {
            "outcome": self.outcome,
            "score": self.score,
            "tick": self.ticks,
            "tick_ms": self.tick_ms,
            "snakes": [player.status(arena) for player in self.players],
            "food": [arena.point(cell) for cell in self.food],
            "stepping": self.stepping,
        }

    def details(self) -> Json:
        point = self.arena.point
        return {"bodies": [[point(cell) for cell in player.body] for player in self.players]}

    def play(self, move: Move) -> Change | None:
        turn, player = move.action, self._player(move.seat)
        assert isinstance(turn, Turn)
        if player is None or not player.lives:
            raise Refusal("bad_action", "Your snake has no lives left.")
        order = Order(turn.dir, turn.tick or 0, move.n)
        if order.tick > self.ticks + HORIZON:
            raise Refusal("bad_action", "A turn can be at most {n} ticks ahead.", n=HORIZON)
        if not player.alive:
            return None
        steering, stepping = player.steering, self.stepping
        accepted = steering.offer(
            order, reverse_kills=self.settings.reverse_kills, stepping=stepping
        )
        if accepted and stepping and steering.queue == [order] and steering.ready(self.ticks + 1):
            return self._step(move.now_ms, origin_ms=move.now_ms)
        return None

    def due_ms(self) -> int | None:
        return None if self.over else self.next_ms

    def tick(self, now_ms: int) -> Change:
        return self._step(now_ms, origin_ms=self.next_ms)

    def arrive(self, seat: int, now_ms: int) -> Change | None:
        player = self._player(seat)
        if self.over or (player and not player.away):
            return None
        player = player or self._enrol(seat)
        player.away, self.wait_until_ms = False, 0
        self._bring_back()
        return self._conclude({"kind": "arrive", "seat": seat})

    def depart(self, seat: int, now_ms: int) -> Change | None:
        player = self._player(seat)
        if self.over or player is None or player.away:
            return None
        player.away = True
        if player.lives:
            self._take_off(player)
            if not any(other.in_play for other in self.players):
                self.wait_until_ms = now_ms + IDLE_MS
        return self._conclude({"kind": "depart", "seat": seat})

    def share(self, seat: int) -> int:
        player = self._player(seat)
        return player.eaten if player else 0

    def figures(self, seat: int, time_ms: int) -> dict[str, int | float]:
        player = self._player(seat)
        return {"longest": player.longest if player else 0, "steps": self.ticks}

    def _player(self, seat: int) -> Player | None:
        return next((player for player in self.players if player.seat == seat), None)

    def _enrol(self, seat: int) -> Player:
        self.players.append(Player(seat, self.settings.lives or 1))
        return self.players[-1]

    def _step(self, now_ms: int, origin_ms: int) -> Change:
        """One tick. Every fate is settled before anything moves, so order cannot matter."""
        self.ticks += 1
        arena = self.arena
        movers = [player for player in self.players if player.alive]
        goals = [arena.ahead(player.head, player.steering.take(self.ticks)) for player in movers]
        moves, crashed = self._judge(movers, goals)
        for player in crashed:
            player.alive, player.back_on = False, self.ticks + RESPAWN_TICKS
            player.lives -= 1
        if any(player.in_play for player in self.players):
            for player in crashed:
                self._take_off(player)
            self._advance(moves)
            self._bring_back()
        elif now_ms >= self.wait_until_ms:
            self.outcome = "lost"
        self._schedule(now_ms, origin_ms)
        return self._conclude()

    def _judge(
        self, movers: list[Player], goals: list[int | None]
    ) -> tuple[list[tuple[Player, int]], list[Player]]:
        """Who moves where, and who crashes."""
        claims = [goal if goals.count(goal) == 1 else None for goal in goals]
        vacated = [
            player.body[-1]
            for player, goal in zip(movers, claims, strict=True)
            if goal not in self.food
        ]
        moves, crashed = [], []
        for player, goal in zip(movers, claims, strict=True):
            if goal is not None and (self.grid[goal] < FIRST_SNAKE or goal in vacated):
                moves.append((player, goal))
            else:
                crashed.append(player)
        return moves, crashed

    def _advance(self, moves: list[tuple[Player, int]]) -> None:
        """Move every tail, and only then every head, which may follow one closely."""
        for player, goal in moves:
            if goal in self.food:
                self._feed(player, goal)
            else:
                self._write(player.body.pop(), EMPTY)
        for player, goal in moves:
            player.head = goal
            player.body.appendleft(goal)
            self._write(goal, player.value)

    def _feed(self, player: Player, cell: int) -> None:
        self.food.remove(cell)
        player.length += 1
        player.eaten += 1
        player.longest = max(player.longest, player.length)
        if self.settings.speed_up:
            self.haste += _ONE_FOOD // sum(other.in_play for other in self.players)

    def _schedule(self, now_ms: int, origin_ms: int) -> None:
        """Count from when this tick was due, so none drifts; after a stall, count from now."""
        self.next_ms = origin_ms + self.tick_ms
        if self.next_ms <= now_ms:
            self.next_ms = now_ms + self.tick_ms
        if self.stepping and any(
            p.alive and p.steering.ready(self.ticks + 1) for p in self.players
        ):
            self.next_ms = now_ms + 1  # That key came early, and only waited for this tick.

    def _take_off(self, player: Player) -> None:
        while player.body:
            self._write(player.body.pop(), EMPTY)
        player.alive = False
        if player.lives:
            player.length = 0

    def _bring_back(self) -> None:
        """Find a place for each snake that is waiting for one. If there is none, it waits on."""
        for player in self.players:
            if player.alive or not player.in_play or player.back_on > self.ticks:
                continue
            others = [Place(p.head, p.steering.dir) for p in self.players if p.alive]
            dice = Dice(self.seed, f"place {self.ticks} {len(others)}")
            if place := clear_place(self.arena, self.grid, others, dice):
                self._bring_on(player, place)

    def _bring_on(self, player: Player, place: Place) -> None:
        player.body.extend(place.body(self.arena))
        player.steering = Steering(place.dir, player.steering.n)
        player.head, player.length, player.alive = place.head, len(player.body), True
        player.longest = max(player.longest, player.length)
        self.food = [cell for cell in self.food if cell not in player.body]
        for cell in player.body:
            self._write(cell, player.value)

    def _conclude(self, cause: Json | None = None) -> Change:
        """Settle the score, the outcome and the food, and say what changed."""
        self.score = sum(player.length for player in self.players)
        if not self.over:
            free = len(self.grid) - sum(len(player.body) for player in self.players)
            self._stock(min(free, sum(player.in_play for player in self.players)))
            target = self.settings.target
            if not free or (target is not None and self.score >= target):
                self.outcome = "won"
        grid, before, self.before = self.grid, self.before, {}
        return Change([(cell, grid[cell]) for cell in before if grid[cell] != before[cell]], cause)

    def _stock(self, wanted: int) -> None:
        while len(self.food) > wanted:
            self._write(self.food.pop(), EMPTY)
        while len(self.food) < wanted:
            ranking = Ranking(Dice(self.seed, f"food {self.served}"), len(self.grid))
            self.food.append(next(cell for cell in ranking if self.grid[cell] == EMPTY))
            self._write(self.food[-1], FOOD)
            self.served += 1

    def _write(self, cell: int, value: int) -> None:
        self.before.setdefault(cell, self.grid[cell])
        self.grid[cell] = value
