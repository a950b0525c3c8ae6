"""Work that the page has given up makes way for what it wants now."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from cardgen.studio.server.scheduler import Scheduler


def test_cancelled_work_ends_at_its_next_pause_or_never_starts():
    started, may_go_on, done = Event(), Event(), []

    def running(pause):
        started.set()
        may_go_on.wait()
        pause()
        done.append("running")

    async def story():
        scheduler = Scheduler()
        works = running, lambda pause: done.append("waiting")
        unwanted = [asyncio.create_task(scheduler.run("checks", work)) for work in works]
        await asyncio.to_thread(started.wait)
        for task in unwanted:
            task.cancel()
        await asyncio.wait(unwanted)
        may_go_on.set()
        await scheduler.run("checks", lambda pause: done.append("wanted"))

    # In a thread of its own, since Playwright may have left a loop running in this one.
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, story()).result()
    assert done == ["wanted"]
