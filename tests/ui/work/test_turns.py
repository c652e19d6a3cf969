from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from threading import Barrier, Event
from time import sleep

import pytest

from logreg_app.ui.work import turns


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setattr(turns, "PATIENCE", 60)
    monkeypatch.setattr(turns, "LONG_PATIENCE", 60)


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(turns, "monotonic", lambda: now[0])
    return now


@pytest.fixture
def pool():
    with ThreadPoolExecutor(8) as pool:
        yield pool


def join(pool, log, name, **options):
    """Return once a thread has joined the line. It logs its name when its turn comes."""
    waiting = len(turns._line)
    done = pool.submit(turns.taking(**options)(lambda: log.append(name)))
    while len(turns._line) == waiting and not done.done():
        sleep(0.001)
    return done


def test_quick_runs_never_overlap(patient, pool):
    log = []

    @turns.taking()
    def run(number):
        log.append(number)
        sleep(0.001)
        log.append(number)

    list(pool.map(run, range(40)))
    assert log[::2] == log[1::2]


def test_work_that_reaches_no_checkpoint_holds_nobody_up(pool):
    together = Barrier(3)
    assert sorted(pool.map(turns.taking()(lambda _: together.wait(60)), range(3))) == [0, 1, 2]


def test_the_line_is_in_order_of_arrival_with_spare_work_last(patient, pool):
    log = []
    with turns.taking():
        waiting = [join(pool, log, name, spare=name == "spare") for name in ("spare", "a", "b")]
        assert log == []
    waiting[0].result(30)
    assert log == ["a", "b", "spare"]


def test_a_run_gives_way_at_a_checkpoint_to_those_that_came_while_it_worked(patient, pool, clock):
    log = []
    with turns.taking() as turn:
        clock[0] += 0.01
        join(pool, log, "newcomer")
        clock[0] += 0.01
        turn.wait()
        log.append("first")
    assert log == ["newcomer", "first"]


def test_long_work_takes_turns_and_a_quick_run_waits_for_none_of_it(patient, pool, monkeypatch):
    monkeypatch.setattr(turns, "QUICK", -1)
    steps = []

    def work(number):
        with turns.taking() as turn:
            while len(steps) < 200:
                turn.wait()
                steps.append(number)
                sleep(0.001)
                steps.append(number)

    with turns.taking() as turn:
        turn.wait()
        pool.submit(turns.taking()(lambda: None)).result(30)
        jobs = [pool.submit(work, number) for number in range(4)]
        while sum(other.place[0] == turns.Rank.long for other in turns._line.copy()) < 5:
            sleep(0.001)
    for job in jobs:
        job.result(30)
    assert steps[::2] == steps[1::2]
    assert len(list(groupby(steps))) > 50


def test_long_work_shares_the_time_and_not_the_steps(patient, clock, monkeypatch):
    monkeypatch.setattr(turns, "Event", type("Unawaited", (Event,), {"wait": lambda *_: True}))
    steps = {turns.Turn(spare=False): seconds for seconds in (1.0, 0.01)}
    worked = dict.fromkeys(steps, 0.0)
    for turn in steps:
        turn.wait()
    while clock[0] < 30:
        (turn,) = (turn for turn in steps if not turn.is_waiting)
        clock[0] += steps[turn]
        worked[turn] += steps[turn]
        turn.wait()
    for turn in steps:
        turn.leave()
    assert list(worked.values()) == pytest.approx([15, 15], abs=1.5)


def stop():
    raise TimeoutError


@pytest.mark.parametrize("spare", [False, True])
def test_unwanted_work_leaves_the_line_before_its_first_turn(pool, monkeypatch, spare):
    monkeypatch.setattr(turns.Turn, "is_stuck", False)
    log = []
    with turns.taking() as turn:
        unwanted = join(pool, log, "unwanted", stop_if_unwanted=stop, spare=spare)
        assert isinstance(unwanted.exception(30), TimeoutError)
        assert turns._line == {turn}
    assert log == []


def test_work_can_be_stopped_while_it_waits(pool, monkeypatch):
    monkeypatch.setattr(turns, "QUICK", -1)
    monkeypatch.setattr(turns, "LONG_PATIENCE", 60)

    def long_job():
        with turns.taking() as turn:
            turn.wait(stop)

    with turns.taking() as turn:
        turn.wait()
        with pytest.raises(TimeoutError):
            pool.submit(long_job).result(30)
    assert not turns._line
