"""The `gridparty` command. Each command's module is imported only when it is run."""

import contextlib
import gc
import os
import sys
from collections.abc import Sequence
from pkgutil import resolve_name

from gridparty.errors import GridpartyError
from gridparty_client.commands.arguments import parse
from gridparty_client.commands.terminal import complain, tolerate_any_text
from gridparty_client.commands.usage import UsageError
from gridparty_client.connection.local_server import starting_early


def _plays_alone(argv: Sequence[str]) -> bool:
    """A guess, made before the slow imports that parsing needs."""
    return "play" in argv[:3] and not {"-h", "--help", "--server"} & set(argv)


def main(argv: Sequence[str] | None = None) -> int:
    """Exit status: 0 done, 1 failed, 2 bad arguments, 130 interrupted."""
    tolerate_any_text()
    words = sys.argv[1:] if argv is None else argv
    try:
        with contextlib.ExitStack() as stack:
            if argv is None and _plays_alone(words):
                stack.enter_context(starting_early())
                gc.disable()  # Importing makes little garbage. The window's loader ends this.
            arguments = parse(words)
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
