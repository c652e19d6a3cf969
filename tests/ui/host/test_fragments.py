"""What a release does to a run that is under way, on a real server."""

import asyncio
from contextlib import suppress

from benchmarks.client import SERVER_OPTIONS, Client
from tests.browser.driver import serve


async def release_while_asking(server):
    async with Client(server, "gradient", "v=2&lam=1") as client:
        assert "plain" in client.widgets  # a button in the sidebar
        await asyncio.sleep(0.5)
        slider = client.follower()["sliders"]["alpha"]
        asking = client.ask(key="alpha", edition=slider["edition"], stops=[0, 1, 2, 3])
        with suppress(TimeoutError):
            await asyncio.wait_for(asking, 0.002)
        await client.slide("alpha", 0)
        return client


def test_a_release_during_a_request_for_frames_redraws_only_the_lesson():
    with serve(*SERVER_OPTIONS) as server:
        client = asyncio.run(release_while_asking(server))
    assert "alpha=0.0001" in client.query
    assert client.follower()["sliders"]["alpha"]["at"] == 0
    assert "plain" not in client.widgets
    assert not client.errors
