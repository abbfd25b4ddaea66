"""The real `gridparty` command, with a line on which a test can ask what it is showing.

    python -m tests.support.probe DESCRIPTOR [ARGUMENTS...]

A question is a Python expression over the names of `scope`. It is answered on the window's own
thread, once all the input sent so far has been handled and drawn. The probe only looks: it posts
no event and causes no frame.
"""

import dataclasses
import json
import select
import socket
import sys
import time
import traceback

import pygame

from gridparty_client import cli
from gridparty_client.window.app import App


def scope(app):
    link = vars(app).get("link")
    replica = link.replica if link else None
    room = replica.room if replica else None
    holders = [holder for scene in app.scenes for holder in (scene, *vars(scene).values())]
    boards = [holder.boards for holder in holders if hasattr(holder, "boards")]
    views = [each.main for each in boards if getattr(each, "main", None)]
    return {
        "app": app,
        "scene": type(app.scene).__name__,
        "widgets": app.widgets(),
        "texts": app.texts(),
        "link": link,
        "replica": replica,
        "room": room,
        "phase": room.phase if room else None,
        "board": replica.board if replica else None,
        "view": views[-1] if views else None,
        "pygame": pygame,
    }


def plain(value):
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json")
    if dataclasses.is_dataclass(value):
        return dataclasses.asdict(value)
    return list(value) if hasattr(value, "__len__") else repr(value)


class Probe:
    def __init__(self, line):
        self.line = line
        self.questions = line.makefile("rb")
        self.question = None

    def listen(self, app):
        """Called before a turn, so that the turn takes all input that came before a question."""
        if self.question is None and select.select([self.line], [], [], 0)[0]:
            if text := self.questions.readline():
                self.question = json.loads(text)
                self.deadline = time.monotonic() + self.question["patience"]
            else:
                app.quit()  # The test has gone.

    def answer(self, app):
        frame_owed = app._due_ms <= app.now_ms and app._drawn_ms != app.now_ms
        if self.question is None or frame_owed:
            return
        try:
            value = eval(self.question["expression"], scope(app))
            answer = json.dumps({"value": value}, default=plain)
        except Exception:
            value, answer = None, json.dumps({"error": traceback.format_exc()})
        if value or time.monotonic() >= self.deadline:
            self.question = None
            self.line.sendall(answer.encode() + b"\n")


def main():
    probe, real_turn = Probe(socket.socket(fileno=int(sys.argv.pop(1)))), App.turn

    def turn(app):
        probe.listen(app)
        real_turn(app)
        probe.answer(app)

    App.turn = turn
    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
