"""The `gridparty` command. Each command's module is imported only when it is run."""

import os
import sys
from collections.abc import Sequence
from pkgutil import resolve_name

from gridparty.errors import GridpartyError
from gridparty_client.commands.arguments import UsageError, parse
from gridparty_client.commands.terminal import complain


def main(argv: Sequence[str] | None = None) -> int:
    """Exit status: 0 done, 1 failed, 2 bad arguments, 130 interrupted."""
    try:
        arguments = parse(sys.argv[1:] if argv is None else argv)
        return int(resolve_name(f"gridparty_client.commands.{arguments.run}")(arguments))
    except UsageError as error:
        complain(error)
        return 2
    except GridpartyError as error:
        complain(error)
        return 1
    except KeyboardInterrupt:
        complain(GridpartyError("Interrupted."))
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        complain(
            GridpartyError("Something went wrong inside gridparty: {error}", error=repr(error))
        )
        return 1
