"""The size of a fresh server while visitors upload awkward files, open Results and stay."""

import asyncio
import os
import time
from contextlib import AsyncExitStack, contextmanager
from threading import Event, Thread

import numpy as np

from benchmarks import files
from benchmarks.client import SERVER_OPTIONS, Client, megabytes
from tests.browser.driver import serve


def digits(rows, columns, seed=0, below=2):
    """A file of one-digit cells, whose last column is 0 or 1."""
    random = np.random.default_rng(seed)
    text = np.full((rows, 2 * columns), ord(","), np.uint8)
    text[:, ::2] = ord("0") + random.integers(0, below, (rows, columns), np.uint8)
    text[:, -2], text[:, -1] = ord("0") + random.integers(0, 2, rows), ord("\n")
    return ",".join(f"c{place}" for place in range(columns)).encode() + b"\n" + text.tobytes()


def one_huge_cell(_):
    rows = b"".join(b"%d,short,%d\n" % (row % 17, row % 2) for row in range(99))
    return b"x,note,y\n3," + b"a" * 50_000_000 + b",1\n" + rows


# What is uploaded, by how many, the budget in MB, and the file of each.
CASES = [
    ("200 rows × 3", 60, 800, lambda seed: files.table(200, 2, seed=seed)),
    ("56,000 rows × 16", 30, 800, lambda seed: files.table(56_000, 12, 3, seed)),
    ("240 rows × 20,000", 3, 800, lambda seed: digits(240, 20_000, seed, below=10)),
    ("one cell of 50 MB", 1, 800, one_huge_cell),
    ("9,500,000 rows × 10 of 0 and 1", 1, 8000, lambda _: digits(9_500_000, 10)),
    ("the same", 1, 800, lambda _: digits(9_500_000, 10)),
]


@contextmanager
def sizes(server):
    """A list that grows by the server's size in MB every 5 ms."""
    seen, done = [megabytes(server)], Event()

    def note():
        while not done.wait(0.005):
            seen.append(megabytes(server))

    Thread(target=note, daemon=True).start()
    yield seen
    done.set()


async def crowd(server, count, make):
    """The size of a file, the uploads refused, the most bytes sent to a browser, and MB held."""
    refused = sent = 0
    async with AsyncExitStack() as stack:
        for seed in range(count):
            client, content = await stack.enter_async_context(Client(server, "data")), make(seed)
            await client.upload(content)
            refused += "data=upload" not in client.query
            client.page = "results"
            await client.run()
            sent = max(sent, client.received)
        return len(content), refused, sent, megabytes(server)


def main():
    print("| File | MB | Visitors | Budget | Refused | Peak | Held | After | MB sent |")
    for name, count, budget, make in CASES:
        os.environ["LOGREG_MEMORY_MB"] = str(budget)
        with serve(*SERVER_OPTIONS) as server, sizes(server) as seen:
            size, refused, sent, held = asyncio.run(crowd(server, count, make))
            time.sleep(13)  # in which the server closes their sessions
            figures = count, budget, refused, max(seen), held, seen[-1]
        cells = [name, f"{size / 1e6:.1f}", *(f"{n:,.0f}" for n in figures), f"{sent / 1e6:.1f}"]
        print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
