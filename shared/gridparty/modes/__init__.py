"""The registry of modes."""

from gridparty.modes.base import Mode
from gridparty.modes.coop import Coop
from gridparty.modes.race import Race
from gridparty.modes.versus import Versus

MODES: dict[str, Mode] = {
    mode.name: mode
    for mode in (
        Coop(),
        Race(),
        Versus(),
    )
}
