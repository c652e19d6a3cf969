"""Many visitors at once: python -m benchmarks.classroom [sixty replicas long-work visits queue]

Each visitor has a seed, and so a data set, of their own, stays on one lesson page and moves one of
its sliders to a random place every two seconds. The clients run on the server's own cores.

sixty      a class on one server
replicas   the same on a server for each of two cores
long-work  one visitor's sliders, alone and beside four visitors with the slowest jobs
visits     five hundred who upload a file and leave
queue      only when named: the class with and without ui/host/run_queue.py, twice each
"""

import asyncio
import random
import sys
from contextlib import AsyncExitStack, ExitStack
from statistics import median, quantiles

from benchmarks import files
from benchmarks.client import SERVER_OPTIONS, Client, megabytes
from benchmarks.timing import verdict
from tests.browser.driver import ROOT, serve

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
# A page and its settings, for a file of 20,000 rows and 4 number columns.
SLOWEST = [
    ("regularization", "degree=8&lam=1&regularization_tab=paths"),
    ("regularization", "degree=8&lam=1&penalty=l1"),
    ("regularization", "degree=8&lam=1&folds=10"),
    ("results", "degree=8&lam=0.001&penalty=l1&results_tab=quality&folds=10"),
]
NO_QUEUE = "from logreg_app import cli; from logreg_app.ui.host import run_queue as queue; "
NO_QUEUE += "queue.LONGEST_TURN = 0; cli.main()"


async def lesson(server, number, pause=PAUSE, changes=CHANGES):
    page, tab, sliders = SEATS[number % len(SEATS)]
    chance, times = random.Random(number), []
    await asyncio.sleep(chance.uniform(0, pause * changes / 5))
    async with Client(server, page, f"v=2&seed={number}&{tab}") as client:
        for _ in range(changes):
            await asyncio.sleep(max(pause * chance.uniform(0.9, 1.1) - sum(times[-1:]), 0))
            times.append(await client.slide(chance.choice(sliders), chance.random()))
        return times, client.errors, megabytes(server)


async def classroom(*servers):
    async def one_at_a_time(first, pause, server=servers[0]):
        return [await lesson(server, first + seat, pause, 4) for seat in range(len(SEATS))]

    for server in servers:
        await one_at_a_time(600, 0, server)  # to finish its imports
    seated = [servers[number * len(servers) // VISITORS] for number in range(VISITORS)]
    alone = await one_at_a_time(606, PAUSE)
    crowd = await asyncio.gather(*(lesson(at, number) for number, at in enumerate(seated)))
    alone += await one_at_a_time(612, PAUSE)
    usual = median(time for times, _, _ in alone for time in times)
    times = [time for own, _, _ in crowd for time in own]
    slow, errors = quantiles(times, n=20)[-1], sum(len(errors) for _, errors, _ in crowd)
    memory = len(servers) * max(memory for _, _, memory in crowd)
    print(f"{VISITORS} visitors on {len(servers)} server(s), {len(times):,} changes:", end=" ")
    print(f"median {1e3 * median(times):.0f} ms")
    print(
        f"  p95 {1e3 * slow:.0f} ms against {1e3 * usual:.0f} ms alone: {slow / usual:.1f}× "
        f"(target 5×) {verdict(slow <= 5 * usual)}"
    )
    print(f"  {errors} errors (target 0) {verdict(not errors)}")
    print(f"  {memory:.0f} MB (target under 500) {verdict(memory < 500)}")


async def long_work(server):
    async def sliding(first):
        seats = [await lesson(server, first + seat, 0.2, 6) for seat in range(len(SEATS))]
        return [time for times, _, _ in seats for time in times]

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
    for name, figure in ("median", median), ("p95", lambda times: quantiles(times, n=20)[-1]):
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


def on_servers(scenario, count=1, **start):
    with ExitStack() as stack:
        servers = [stack.enter_context(serve(*SERVER_OPTIONS, **start)) for _ in range(count)]
        asyncio.run(scenario(*servers))


def with_and_without_the_queue():
    for _ in range(2):
        print("With the queue")
        on_servers(classroom)
        print("Without it")
        on_servers(classroom, command=[sys.executable, "-c", NO_QUEUE], cwd=ROOT)


SCENARIOS = {
    "sixty": lambda: on_servers(classroom),
    "replicas": lambda: on_servers(classroom, 2),
    "long-work": lambda: on_servers(long_work),
    "visits": lambda: on_servers(visits),
    "queue": with_and_without_the_queue,
}

if __name__ == "__main__":
    for scenario in sys.argv[1:] or list(SCENARIOS)[:-1]:
        SCENARIOS[scenario]()
