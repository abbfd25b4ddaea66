"""What both of the bundle's programs run. Each knows by its name which it is."""

import multiprocessing
import os
import runpy
import sys
from pathlib import Path


def mend_streams() -> None:
    """A Windows program with no console has none."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115


def wanted_module() -> str:
    """The window starts its helpers as `sys.executable -P -m MODULE`, here as anywhere."""
    match sys.argv[1:]:
        case ["-Pm", module, *rest] | ["-P", "-m", module, *rest]:
            sys.argv[1:] = rest
            return module
    return "gridparty_server" if "server" in Path(sys.executable).stem else "gridparty_client"


if __name__ == "__main__":
    mend_streams()
    multiprocessing.freeze_support()
    runpy.run_module(wanted_module(), run_name="__main__")
