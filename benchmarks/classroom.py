"""Many visitors at once: python -m benchmarks.classroom [sixty one-link no-frames …]

Each visitor has a seed, and so a data set, of their own, stays on one lesson page and drags one of
its sliders to a random place every two seconds. A time runs from the release to the whole page.
The clients run on the server's own cores.

sixty      a class on one server
one-link   the same with one seed for all, as a teacher's link gives
no-frames  the same as sixty, with releases alone
replicas   the same as sixty, on a server for each of two cores
long-work  one visitor's sliders, alone and beside four visitors with the slowest jobs
visits     five hundred who upload a file and leave
"""

import asyncio
import random
import sys
from collections import namedtuple
from contextlib import AsyncExitStack, ExitStack
from functools import partial
from statistics import mean, median, quantiles
from time import monotonic

import psutil

from benchmarks import files
from benchmarks.client import SERVER_OPTIONS, Client, megabytes
from benchmarks.timing import verdict
from tests.browser.driver import serve

# A page, its tab, and the sliders that its visitors move.
SEATS = [
    ("", "", ["threshold"]),
    ("hypothesis", "hypothesis_tab=features", ["theta0", "theta1", "theta2", "threshold"]),
    ("cost", "cost_tab=landscape", ["theta0", "theta1", "theta2"]),
    ("gradient", "", ["alpha"]),
    ("regularization", "", ["lam", "degree"]),
    ("summary", "summary_tab=check", ["nudge", "theta1"]),
]
VISITORS, CHANGES, PAUSE = 60, 25, 2.0
VISITS = 500
Visit = namedtuple("Visit", "times followed errors megabytes")
# A page and its settings, for a file of 20,000 rows and 4 number columns.
SLOWEST = [
    ("regularization", "degree=8&lam=1&regularization_tab=paths"),
    ("regularization", "degree=8&lam=1&penalty=l1"),
    ("regularization", "degree=8&lam=1&folds=10"),
    ("results", "degree=8&lam=0.001&penalty=l1&results_tab=quality&folds=10"),
]


async def lesson(server, number, pause=PAUSE, changes=CHANGES, move=Client.slide, seed=None):
    page, tab, sliders = SEATS[number % len(SEATS)]
    chance, times = random.Random(number), []
    await asyncio.sleep(chance.uniform(0, pause * changes / 5))
    async with Client(server, page, f"v=2&seed={seed or number}&{tab}") as client:
        due = monotonic()
        for _ in range(changes):
            due += pause * chance.uniform(0.9, 1.1)
            await asyncio.sleep(due - monotonic())
            times.append(await move(client, chance.choice(sliders), chance.random()))
        return Visit(times, client.followed, client.errors, megabytes(server))


def p95(times):
    return quantiles(times, n=20)[-1]


async def classroom(*servers, move=Client.drag, seed=None):
    async def one_at_a_time(first, pause, server=servers[0]):
        seats = range(first, first + len(SEATS))
        return [await lesson(server, seat, pause, 4, move, seed) for seat in seats]

    for server in servers:
        await one_at_a_time(600, 0, server)  # to finish its imports
    seated = [servers[number * len(servers) // VISITORS] for number in range(VISITORS)]
    alone, began = await one_at_a_time(606, PAUSE / 2), processor_seconds(servers)
    visits = (lesson(at, number, move=move, seed=seed) for number, at in enumerate(seated))
    crowd = await asyncio.gather(*visits)
    cost = (processor_seconds(servers) - began) / (VISITORS * CHANGES)
    alone += await one_at_a_time(612, PAUSE / 2)
    own, times = ([time for visit in group for time in visit.times] for group in (alone, crowd))
    usual, slow, errors = median(own), p95(times), sum(len(visit.errors) for visit in crowd)
    memory = max(visit.megabytes for visit in crowd)
    print(f"{VISITORS} visitors on {len(servers)} server(s) {move.__name__}", end=" ")
    print(f"{len(times):,} times, with {'one link' if seed else 'data of their own'}")
    print(f"  median {1e3 * median(times):.0f} ms, and {1e3 * cost:.0f} ms of processor time each")
    print(f"  alone: median {1e3 * usual:.0f} ms, p95 {1e3 * p95(own):.0f} ms")
    print(
        f"  p95 {1e3 * slow:.0f} ms: {slow / usual:.1f}× (target 3×) {verdict(slow <= 3 * usual)}"
    )
    if move is Client.drag:
        shares = [mean(f for visit in group for f in visit.followed) for group in (crowd, alone)]
        print(
            "  the frame under the hand had come {:.0%} of the time, {:.0%} alone".format(*shares)
        )
    print(f"  {errors} errors (target 0) {verdict(not errors)}")
    print(f"  {memory:.0f} MB a server (target under 500) {verdict(memory < 500)}")


def processor_seconds(servers):
    return sum(sum(psutil.Process(server.process.pid).cpu_times()[:2]) for server in servers)


async def long_work(server):
    async def sliding(first):
        seats = [await lesson(server, first + seat, 0.2, 6) for seat in range(len(SEATS))]
        return [time for visit in seats for time in visit.times]

    await sliding(600)  # to finish its imports
    alone, content = await sliding(0), files.table(20_000, 4)
    async with AsyncExitStack() as stack:
        busy = [Client(server, page, f"v=2&data=upload&{query}") for page, query in SLOWEST]
        for client in busy:
            await (await stack.enter_async_context(client)).upload(content)
        jobs = [asyncio.create_task(client.calculate()) for client in busy]
        await asyncio.sleep(2)
        beside = await sliding(0)
        running = sum(job.cancel() for job in jobs)
    print(f"A slider beside {running} long jobs that lasted throughout (target {len(SLOWEST)})")
    for name, figure in ("median", median), ("p95", p95):
        ratio = figure(beside) / figure(alone)
        print(
            f"  {name} {1e3 * figure(beside):.0f} ms against {1e3 * figure(alone):.0f} ms alone: "
            f"{ratio:.1f}× (target 3×) {verdict(ratio <= 3 and running == len(SLOWEST))}"
        )


async def visits(server):
    content, memory = files.table(56_000, numbers=12, texts=3), []
    for visit in range(VISITS):
        async with Client(server, "data") as client:
            await client.upload(content + b"\n" * visit)
            assert "data=upload" in client.query
            assert not client.errors
        memory.append(megabytes(server))
    fifths = [max(memory[start : start + VISITS // 5]) for start in range(0, VISITS, VISITS // 5)]
    growth = fifths[-1] / fifths[1]
    print(f"{VISITS} visits that upload {len(content) / 1e6:.1f} MB and leave")
    print("  peak MB in each fifth:", *(f"{peak:.0f}" for peak in fifths))
    print(f"  last over second: {growth:.2f}× (target: level, under 1.1×) {verdict(growth < 1.1)}")


def on_servers(scenario, count=1):
    with ExitStack() as stack:
        servers = [stack.enter_context(serve(*SERVER_OPTIONS)) for _ in range(count)]
        asyncio.run(scenario(*servers))


SCENARIOS = {
    "sixty": lambda: on_servers(classroom),
    "one-link": lambda: on_servers(partial(classroom, seed=7)),
    "no-frames": lambda: on_servers(partial(classroom, move=Client.slide)),
    "replicas": lambda: on_servers(classroom, 2),
    "long-work": lambda: on_servers(long_work),
    "visits": lambda: on_servers(visits),
}

if __name__ == "__main__":
    for scenario in sys.argv[1:] or SCENARIOS:
        SCENARIOS[scenario]()
