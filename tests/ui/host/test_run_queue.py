from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from time import sleep

from logreg_app.ui.host import run_queue


def test_short_runs_never_overlap(monkeypatch):
    monkeypatch.setattr(run_queue, "LONGEST_TURN", 60)
    queue, log = run_queue.RunQueue(), []

    def run(number):
        with queue.take():
            log.append(number)
            sleep(0.001)
            log.append(number)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(run, range(40)))
    assert log[::2] == log[1::2]


def test_a_long_run_holds_nobody_up():
    queue, together = run_queue.RunQueue(), Barrier(3)

    def run(_):
        with queue.take():
            return together.wait(60)

    with ThreadPoolExecutor(3) as pool:
        assert sorted(pool.map(run, range(3))) == [0, 1, 2]
