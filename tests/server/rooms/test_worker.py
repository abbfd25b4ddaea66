import os
import sys

import pytest

from gridparty_server.rooms.worker import Worker


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps the second handle by itself")
async def test_a_worker_that_is_killed_before_it_has_taken_its_pipe_is_not_waited_for():
    """On Windows the parent then still holds the far end, so the pipe never closes."""
    worker = Worker()
    far_end = os.dup(worker._far_ends[0].fileno())
    try:
        worker._closed = True
        with pytest.raises(EOFError):
            await worker.start()
    finally:
        os.close(far_end)
        worker.close()
