"""The server's own failures."""

from gridparty.errors import GridpartyError


class StoreError(GridpartyError):
    """The store cannot be opened, read or written."""


class StoreInUse(StoreError):
    """Another server has the store to itself."""


class PortInUse(GridpartyError):
    """Another program listens on the port."""
