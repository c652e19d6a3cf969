from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from time import sleep

import pytest

from logreg_app.ui.work import turns


def long_job(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(turns, "QUICK", -1)
        return turns.Turn()


def test_long_jobs_run_one_at_a_time_and_each_gets_turns(monkeypatch):
    monkeypatch.setattr(turns, "TURN", 0.005)
    line, steps = [long_job(monkeypatch) for _ in range(4)], []

    def work(number):
        for _ in range(50):
            line[number].wait(lambda: None)
            steps.append(number)
            sleep(0.001)
            steps.append(number)
        line[number].leave()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert steps[::2] == steps[1::2]
    assert len(list(groupby(steps))) > 4


def test_a_job_in_line_can_be_stopped_and_a_quick_one_does_not_queue(monkeypatch):
    def stop():
        raise TimeoutError

    first, second = long_job(monkeypatch), long_job(monkeypatch)
    monkeypatch.setattr(turns, "QUICK", 60)
    first.wait(stop)
    turns.Turn().wait(stop)
    with pytest.raises(TimeoutError):
        second.wait(stop)
    first.leave()
    second.wait(stop)
    second.leave()


def test_a_long_job_stands_aside_for_a_quick_run(monkeypatch):
    job = long_job(monkeypatch)
    monkeypatch.setattr(turns, "QUICK", 60)
    with ThreadPoolExecutor(1) as pool:
        with turns.quick_run():
            going_on = pool.submit(job.wait, lambda: None)
            sleep(0.1)
            assert not going_on.done()
        going_on.result(30)
    job.leave()


def test_spare_time_begins_when_nobody_waits(monkeypatch):
    monkeypatch.setattr(turns, "QUICK", 60)
    with ThreadPoolExecutor(1) as pool:
        with turns.quick_run():
            frames = pool.submit(turns.spare_time()(turns.is_quiet))
            sleep(0.1)
            assert not frames.done()
        assert frames.result(30)
