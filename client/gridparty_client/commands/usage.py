"""The error for which the command exits with status 2."""

from gridparty.errors import GridpartyError


class UsageError(GridpartyError):
    """The command line is wrong."""
