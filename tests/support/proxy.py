"""A loopback TCP proxy that stands for a bad network: slow, cut, or silent."""

import asyncio
import contextlib
import threading


class Proxy:
    """Passes connections on to `target_port`, adding `delay_ms` to each round trip.

        with Proxy(server.port, delay_ms=100) as proxy:
            connect(proxy.url)

    It runs on a thread of its own, so it serves plain and asyncio tests alike. `delay_ms` and
    `target_port` may be changed at any time.
    """

    def __init__(self, target_port, delay_ms=0):
        self.target_port = target_port
        self.delay_ms = delay_ms
        self.port = None
        self.accepted = 0
        """How many connections there have been."""
        self._writers = set()
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._stopping = asyncio.Event()

    @property
    def url(self):
        return f"ws://127.0.0.1:{self.port}"

    def __enter__(self):
        listening = threading.Event()
        self._thread = threading.Thread(
            target=lambda: asyncio.run(self._serve(listening)), daemon=True
        )
        self._thread.start()
        assert listening.wait(10), "the proxy did not start"
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def cut(self):
        """Break every connection, losing whatever is on its way. New ones are still taken."""
        self._call(self._abort_all)

    def silence(self):
        """Pass nothing on, not even a close, on old connections and new, until `restore`."""
        self._call(self._flowing.clear)

    def restore(self):
        """End a silence. What was held up arrives, as it would over TCP."""
        self._call(self._flowing.set)

    def _call(self, function):
        async def call():
            function()

        asyncio.run_coroutine_threadsafe(call(), self._loop).result()

    def _abort_all(self):
        for writer in self._writers:
            writer.transport.abort()

    async def _serve(self, listening):
        self._loop = asyncio.get_running_loop()
        server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.port = server.sockets[0].getsockname()[1]
        listening.set()
        await self._stopping.wait()
        server.close()
        self._abort_all()

    async def _connect(self, near_reader, near_writer):
        self.accepted += 1
        writers = {near_writer}
        self._writers |= writers
        try:
            with contextlib.suppress(OSError, asyncio.CancelledError):
                far_reader, far_writer = await asyncio.open_connection(
                    "127.0.0.1", self.target_port
                )
                writers.add(far_writer)
                self._writers |= writers
                await asyncio.gather(
                    self._carry(near_reader, far_writer), self._carry(far_reader, near_writer)
                )
        finally:
            self._writers -= writers
            for writer in writers:
                writer.close()

    async def _carry(self, reader, writer):
        """One direction. Reading runs ahead of writing, so delays overlap and do not add up."""
        line = asyncio.Queue()
        delivery = asyncio.create_task(self._deliver(line, writer))
        data = True
        while data:
            try:
                data = await reader.read(65536)
            except OSError:
                data = b""
            line.put_nowait((self._loop.time() + self.delay_ms / 2000, data))
        await delivery

    async def _deliver(self, line, writer):
        while not writer.is_closing():
            due, data = await line.get()
            await asyncio.sleep(due - self._loop.time())
            await self._flowing.wait()
            if not data:
                writer.close()
            elif not writer.is_closing():
                writer.write(data)
