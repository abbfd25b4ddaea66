"""`python -m tests.systems.probe PORT [ARGUMENTS...]`: `tests.support.probe`, over TCP."""

import socket
import sys

if __name__ == "__main__":
    from tests.support.probe import main

    sys.argv[1] = str(socket.create_connection(("127.0.0.1", int(sys.argv[1]))).detach())
    sys.exit(main())
