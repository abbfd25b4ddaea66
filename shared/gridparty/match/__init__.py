"""A room's life as a pure function of its events.

`Match` has the seats, the phases and the series. It hands what concerns the boards to a `Round`,
whose own log of steps is the round's replay.
"""
