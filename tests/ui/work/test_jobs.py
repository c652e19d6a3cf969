"""Jobs through `remember`: on a small page of their own, and between the runs of one session."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event, local
from time import sleep

import pytest
from streamlit.testing.v1 import AppTest

from logreg.interrupt import checkpoint
from logreg_app.ui.work import jobs, panel, turns
from logreg_app.ui.work.panel import Paused, Status

PAGE = """
import streamlit as st
from logreg.interrupt import checkpoint
from logreg_app.ui.cache import remember
from logreg_app.ui.work.panel import section

size = st.number_input("Size", value={size}, key="size")
calls = st.session_state.setdefault("calls", [])

def compute():
    calls.append(size)
    checkpoint()
    return 2 * size

for _ in range(2):
    with section():
        st.text(remember("outer", size, lambda: remember("double", size, compute, seconds=size)))
st.button("Below", key="below")
"""


def page(size):
    test = AppTest.from_string(PAGE.format(size=size), default_timeout=60).run()
    assert not test.exception
    return test


def buttons(test):
    return [button.key for button in test.button]


def test_short_work_starts_by_itself_and_is_done_once():
    test = page(9).run()
    assert [text.value for text in test.text] == ["18", "18"]
    assert test.session_state["calls"] == [9]


def test_long_work_waits_for_one_button_and_the_rest_of_the_page_is_drawn():
    test = page(240).run()
    assert test.session_state["calls"] == []
    assert buttons(test) == ["start-double", "below"]
    assert "waits for you" in test.markdown[0].value
    assert test.button("start-double").click().run().text[0].value == "480"


def test_the_button_starts_only_the_job_that_it_stood_for():
    test = page(30)
    test.button("start-double").click().run().number_input("size").set_value(40).run()
    assert test.session_state["calls"] == [30]
    assert buttons(test) == ["start-double", "below"]


def test_work_that_proves_long_is_stopped_and_may_then_finish(monkeypatch):
    monkeypatch.setattr(jobs, "UNASKED_AT_MOST", -1)
    monkeypatch.setattr(turns, "QUICK", -1)
    test = page(1)
    assert not test.text
    assert test.session_state["calls"] == [1]
    assert test.button("start-outer").click().run().text[0].value == "2"


class Stopped(BaseException):
    pass


class Runs:
    """Threads that stand for a session's runs. Only the latest is wanted."""

    def __init__(self, pool):
        self.pool, self.own, self.latest = pool, local(), None
        self.began, self.may_finish, self.calls = Event(), Event(), 0

    def is_wanted(self):
        return self.own.name is self.latest

    def stop(self):
        raise Stopped

    def stop_if_unwanted(self):
        if not self.is_wanted():
            self.stop()

    def compute(self):
        self.calls += 1
        self.began.set()
        while not self.may_finish.wait(0.001):
            checkpoint()
        return "done"

    def ask(self, job):
        def run():
            self.own.name = name
            return job.result(self.compute, slow=False)

        name = self.latest = object()
        future = self.pool.submit(run)
        assert self.began.wait(30)
        return future


@pytest.fixture
def runs(monkeypatch):
    with ThreadPoolExecutor(4) as pool:
        runs = Runs(pool)
        monkeypatch.setattr(jobs, "run_is_wanted", runs.is_wanted)
        monkeypatch.setattr(jobs, "stop_if_unwanted", runs.stop_if_unwanted)
        monkeypatch.setattr(jobs.st, "stop", runs.stop)
        monkeypatch.setattr(panel.ProgressPanel, "start", lambda _: None)
        yield runs
        runs.may_finish.set()


def test_a_job_goes_on_for_a_new_run_that_asks_for_it(runs, monkeypatch):
    monkeypatch.setattr(jobs, "HANDOVER", 1)
    job = jobs.Job(Status("job"))
    runs.ask(job)
    second = runs.ask(job)
    sleep(1.5)
    runs.may_finish.set()
    assert (second.result(30), runs.calls) == ("done", 1)


def test_a_job_that_no_run_asks_for_ends(runs):
    replaced = runs.ask(jobs.Job(Status("old")))
    left = runs.ask(jobs.Job(Status("new")))
    assert isinstance(replaced.exception(30), Stopped)
    assert not left.done()
    runs.latest = None
    assert isinstance(left.exception(30), Stopped)


def test_a_cancelled_job_ends_and_stays_cancelled_until_started(runs):
    job = jobs.Job(Status("job"))
    first = runs.ask(job)
    job.status.cancel()
    assert isinstance(runs.ask(job).exception(30), Paused)
    assert isinstance(first.exception(30), Stopped)
    job.status.start()
    runs.may_finish.set()
    assert runs.ask(job).result(30) == "done"


def test_work_outside_a_run_ends_when_its_visitor_leaves():
    class Session:
        is_connected = True

    with jobs.while_connected(Session):
        checkpoint()
        Session.is_connected = False
        with pytest.raises(ConnectionAbortedError):
            checkpoint()


def test_slow_work_in_a_callback_finishes():
    """Streamlit locks the session during a callback, so the panel cannot draw its button."""
    test = AppTest.from_string(
        """
import time
import streamlit as st
from logreg_app.ui.cache import remember

def work():
    st.session_state["done"] = remember("slot", 1, lambda: time.sleep(1) or True, slow=True)

st.button("Work", on_click=work)
""",
        default_timeout=20,
    ).run()
    assert test.button[0].click().run().session_state["done"]
