"""A network of its own for browsers, whose only way out is to the loopback ports that it is given.

That keeps a browser's background traffic in. A page at `ADDRESS` is also what a page on a LAN is:
not a secure context.
"""

import asyncio
import socket
import subprocess
import sys

from tests.support.proxy import Proxy

ADDRESS = "10.77.0.1"
_INSIDE = f"""
import socket, subprocess
commands = b"link set lo up\\naddress add {ADDRESS}/24 dev lo"
subprocess.run(["ip", "-batch", "-"], input=commands, check=True)
line = socket.socket(fileno=0)
while port := line.recv(8):
    with socket.create_server(("", int(port))) as listener:
        socket.send_fds(line, [b"."], [listener.fileno()])
"""


class Gate(Proxy):
    """A `Proxy` that takes its connections inside the namespace. `home` is its page there."""

    def __init__(self, listener, target_port):
        super().__init__(target_port)
        self._listener = listener
        self.port = listener.getsockname()[1]
        self.home = f"http://{ADDRESS}:{self.port}"

    async def _serve(self, listening):
        self._loop = asyncio.get_running_loop()
        async with await asyncio.start_server(self._connect, sock=self._listener):
            listening.set()
            await self._stopping.wait()
            self._abort_all()


class Namespace:
    def __enter__(self):
        self._line, theirs = socket.socketpair()
        with theirs:
            command = ["unshare", "--map-root-user", "--net", sys.executable, "-c", _INSIDE]
            self._holder = subprocess.Popen(command, stdin=theirs)
        self._listen(0).close()  # It is set up once it answers.
        self.prefix = ["nsenter", f"--target={self._holder.pid}", "--user", "--net"]
        self.prefix.append("--preserve-credentials")
        """What a command starts with, to run inside."""
        return self

    def __exit__(self, *_):
        self._line.close()
        self._holder.wait()

    def gate(self, target_port, port=None):
        """A way to `target_port` outside. Inside it has the same port, or `port`; 0 is any."""
        return Gate(self._listen(target_port if port is None else port), target_port)

    def _listen(self, port):
        self._line.sendall(str(port).encode())
        _, [descriptor], _, _ = socket.recv_fds(self._line, 1, 1)
        return socket.socket(fileno=descriptor)
