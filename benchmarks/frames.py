"""The window's speed: `python -m benchmarks.frames [frames] [idle] [launch]`. It needs Xvfb.

A frame is one whole turn of the real app's loop that draws: input, the server's messages, the
picture, and handing it to X. The server is a process of its own, and so are the other players.
"""

import asyncio
import contextlib
import math
import multiprocessing
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time

import psutil

from benchmarks.server.sides import family_cpu_s
from gridparty_client import Client
from tests.support.servers import ServerProcess
from tests.support.windows import Desktop

SECONDS, WARM_UP = 6, 1.5
LAUNCHES = 7
SIZE = (1080, 720)
TURNS = ("up", "left", "down", "right")

BARE = f"""
import pygame
pygame.display.init()
window = pygame.Window("bare", {SIZE})
window.get_surface().fill("navy")
window.flip()
print("shown", flush=True)
"""
MENU = """
import os
from gridparty_client.window.loader import Loader
Loader.start = lambda self: (print("shown", flush=True), os._exit(0))  # Follows the first flip.
from gridparty_client.cli import main
main()
"""


def some_move(game, board, step):
    if game == "snake":
        return {"kind": "turn", "dir": TURNS[step % 2]}
    if game == "2048":
        return {"kind": "slide", "dir": TURNS[step % 4]}
    y, x = divmod(random.randrange(len(board.cells)), board.width)
    kind = {"kind": "reveal"} if step % 3 else {"kind": "mark", "mark": "flag"}
    return kind | {"x": x, "y": y}


async def other_player(address, number):
    """Moves its cursor 20 times a second in co-op, and makes 2 moves a second, or 4 in a race."""
    async with Client.join(address, name=f"player {number}") as client:
        await asyncio.sleep(random.random() / 4)
        for step in range(10**6):
            await asyncio.sleep(0.05)
            room, board = client.replica.room, client.replica.board
            if room.phase != "playing" or board is None or board.over:
                continue
            if room.variant == "coop":
                angle = step / 20 + number
                client.point(15 + 12 * math.cos(angle), 8 + 6 * math.sin(angle * 1.3))
            if step % (10 if room.variant == "coop" else 5) == 0:
                client.act(some_move(room.game, board, step // 5))


def crowd(address, size):
    async def gather():
        await asyncio.gather(*(other_player(address, number) for number in range(size)))

    asyncio.run(gather())


def sweep(screen, step):
    """The pointer wanders over the board, and the player moves 4 times a second."""
    import pygame

    rect = screen.app.board_rect()
    screen.move((int(rect.centerx + rect.width * 0.4 * math.sin(step / 40)), rect.centery))
    if step % 15 == 0 and screen.room.game != "minesweeper":
        name = TURNS[step // 15 % (2 if screen.room.game == "snake" else 4)]
        scancode = getattr(pygame, f"KSCAN_{name.upper()}")
        screen.post(pygame.KEYDOWN, key=pygame.key.key_code(name), scancode=scancode, mod=0)


def pan(screen, step):
    """Zoomed in, the board is dragged in circles with the middle button."""
    import pygame

    x, y = screen.app.scene.context.boards.main.area.center
    place = (int(x + 250 * math.cos(step / 15)), int(y + 250 * math.sin(step / 15)))
    if step == 0:
        screen.post(pygame.MOUSEBUTTONDOWN, pos=place, button=pygame.BUTTON_MIDDLE)
    screen.post(pygame.MOUSEMOTION, pos=place, rel=(16, 16), buttons=(0, 1, 0))


def time_frames(screen, hand):
    """Wall and CPU milliseconds of each frame, and how many places the board was seen in."""
    app, walls, cpus, places, step = screen.app, [], [], set(), 0
    began = time.monotonic()
    hand(screen, step)
    while (elapsed := time.monotonic() - began) < WARM_UP + SECONDS:
        drawn, wall, cpu = app.frames, time.perf_counter(), time.thread_time()
        app.turn()
        if app.frames != drawn:
            if elapsed > WARM_UP:
                walls.append((time.perf_counter() - wall) * 1000)
                cpus.append((time.thread_time() - cpu) * 1000)
            places.add(app.board_rect().topleft)
            step += 1
            hand(screen, step)
        app.sleep()
    assert screen.phase == "playing"
    assert hand is not pan or len(places) > 20, "the board did not move"
    return walls, cpus


def measure(server, title, target, game, mode, others, hand, **settings):
    from tests.support.screen import Screen

    with Screen(SIZE) as screen:
        address = screen.host(server, game, mode, **settings)
        company = multiprocessing.get_context("spawn").Process(target=crowd, args=(address, others))
        company.start()
        try:
            screen.until(lambda: len(screen.room.players) == others + 1)
            screen.start()
            walls, cpus = time_frames(screen, hand)
        finally:
            company.terminate()
            company.join()
    report(title, target, walls, cpus)


def floor():
    """What a window of this size costs here when it only clears itself, 60 times a second."""
    import pygame

    pygame.display.init()
    window, walls, cpus = pygame.Window("bare", SIZE), [], []
    for _ in range(60 * SECONDS):
        wall, cpu = time.perf_counter(), time.thread_time()
        pygame.event.get()
        window.get_surface().fill("navy")
        window.flip()
        walls.append((time.perf_counter() - wall) * 1000)
        cpus.append((time.thread_time() - cpu) * 1000)
        time.sleep(1 / 60 - min(1 / 60, walls[-1] / 1000))
    window.destroy()
    report("an empty window", "-", walls, cpus)


def report(title, target, walls, cpus):
    wall, cpu = (statistics.quantiles(times, n=100) for times in (walls, cpus))
    print(
        f"{title:<30} median {wall[49]:5.2f} ms   99th {wall[98]:5.2f} ms (target {target})"
        f"   CPU 99th {cpu[98]:5.2f} ms   {len(walls) / SECONDS:.0f} frames a second"
    )


def frames():
    expert = {"width": 30, "height": 16, "mines": 99, "lives": 99}
    huge = {"width": 255, "height": 255, "mines": 4000, "no_guess": False, "lives": 999}
    floor()
    with ServerProcess("--max-per-address", 0) as process:
        server = f"127.0.0.1:{process.port}"
        measure(server, "30x16, 8 cursors", 4, "minesweeper", "coop", 7, sweep, **expert)
        measure(server, "Minesweeper race of 16", 4, "minesweeper", "race", 15, sweep, **expert)
        measure(server, "Snake race of 16", 4, "snake", "race", 15, sweep, wrap=True)
        measure(server, "2048 race of 16", 4, "2048", "race", 15, sweep)
        measure(server, "2048 race of 64", 4, "2048", "race", 63, sweep)
        measure(server, "panning 255x255", 16, "minesweeper", "coop", 1, pan, **huge)


def idle():
    """The window, and the server and worker that its menu starts."""
    process = psutil.Popen([sys.executable, "-m", "gridparty_client"])
    try:
        quiet_since = time.monotonic()
        while time.monotonic() - quiet_since < 3:  # A first run makes its sounds, in a child.
            time.sleep(0.2)
            with contextlib.suppress(psutil.Error):
                if any("sound" in " ".join(child.cmdline()) for child in process.children()):
                    quiet_since = time.monotonic()
        before = family_cpu_s(process)
        time.sleep(SECONDS)
        share = (family_cpu_s(process) - before) / SECONDS
        assert process.poll() is None
    finally:
        process.terminate()
        process.wait()
    print(f"{'idle menu':<30} {share:.1%} of a core (target 3%)")


def until_shown(program):
    began = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"shown"
        return (time.perf_counter() - began) * 1000


def launch():
    """With bytecode cached, as it is once installed, whatever this shell's settings."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = os.environ["GRIDPARTY_HOME"]
    for program in BARE, MENU:
        until_shown(program)
    pairs = [(until_shown(BARE), until_shown(MENU)) for _ in range(LAUNCHES)]
    bare, menu = map(statistics.median, zip(*pairs, strict=True))
    print(f"{'launch to menu':<30} {menu:.0f} ms, bare {bare:.0f} ms: {menu / bare:.2f} (target 2)")


def main():
    parts = {part.__name__: part for part in (launch, idle, frames)}
    with tempfile.TemporaryDirectory() as home, Desktop(home) as desktop:
        os.environ.update(
            DISPLAY=desktop.display,
            SDL_VIDEODRIVER="x11",
            SDL_AUDIODRIVER="dummy",
            SDL_FRAMEBUFFER_ACCELERATION="0",  # Xvfb has no GPU, and emulating one is slow.
            PYGAME_HIDE_SUPPORT_PROMPT="1",
            GRIDPARTY_DISCOVERY="0",
            GRIDPARTY_HOME=home,
        )
        for name in sys.argv[1:] or parts:
            parts[name]()
        import pygame

        pygame.quit()  # Before its X server goes.


if __name__ == "__main__":
    main()
