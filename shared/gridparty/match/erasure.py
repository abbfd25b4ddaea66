"""Taking a person's name and id out of a match's state, wherever it has them."""

from dataclasses import replace
from typing import TypeVar

from gridparty.match.state import State
from gridparty.protocol.messages import Standing

ERASED = "?"
T = TypeVar("T")


def erase(state: State, person: str) -> None:
    """What they did stays, under no name. If they are in the room, they stay too."""
    roster, member = state.roster, state.roster.find(person)
    if member:
        member.name, member.person = ERASED, ""
    nobody = member.identity if member else f"?{state.at}"

    def rekeyed(table: dict[str, T]) -> dict[str, T]:
        return {nobody if who == person else who: value for who, value in table.items()}

    def line(old: Standing) -> Standing:
        mine = old.player_id == person
        return old.model_copy(update={"name": ERASED, "player_id": None}) if mine else old

    roster.owner = "" if roster.owner == person else roster.owner
    roster.known = [each for each in roster.known if each != person]
    roster.removed = [each for each in roster.removed if each.person != person]
    roster.muted = [each for each in roster.muted if each.person != person]
    state.series.wins = rekeyed(state.series.wins)
    state.history = [
        row._replace(name=ERASED, person="") if row.person == person else row
        for row in state.history
    ]
    if (cup := state.cup) and person in cup.contenders:
        cup.contenders[person].name = ERASED
        cup.contenders, cup.results = rekeyed(cup.contenders), list(map(rekeyed, cup.results))
    play, challenge = state.play, state.options.challenge
    for ghosts in (challenge.ghosts if challenge else [], play.round.setup.ghosts if play else []):
        ghosts[:] = [replace(ghost, standing=line(ghost.standing)) for ghost in ghosts]
    if play:
        play.round.ghosts.update({ghost.standing.seat: ghost for ghost in play.round.setup.ghosts})
        play.standings, play.pauses = list(map(line, play.standings)), rekeyed(play.pauses)
        for entrant in play.entrants.values():
            if entrant.person == person:
                entrant.name, entrant.person = ERASED, ""
