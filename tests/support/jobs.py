"""Jobs for a server's workers. They are here so that a worker can import them."""

import os
import time
from pathlib import Path


def run_until(begun, released):
    """Add a mark to one file, and go on until the other exists."""
    with Path(begun).open("a") as marks:
        marks.write("x")
    while not Path(released).exists():
        time.sleep(0.005)
    return "released"


def die():
    os._exit(1)
