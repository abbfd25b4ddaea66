import shutil

import pytest_asyncio

from tests.support.browsers import Site, chromium
from tests.support.needs import need
from tests.support.servers import running_server


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    """Chromium and its network, to make a `Site` of a server of one's own."""
    # The shell opens no window for each phone, which halves what a phone costs.
    program = shutil.which("chromium-headless-shell") or "chromium"
    need(program, "unshare", "nsenter", "ip")
    async with chromium(program) as pair:
        yield pair


@pytest_asyncio.fixture(loop_scope="session")
async def site(browser):
    """A new server in the test's own event loop, which is `site.server`."""
    async with running_server() as server, Site(*browser, server.port) as pages:
        pages.server = server
        yield pages
