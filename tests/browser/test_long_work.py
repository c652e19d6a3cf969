"""Starting, cancelling and leaving a long calculation, and a server whose memory is full."""

import time

import psutil
import pytest

from benchmarks.files import table
from tests.browser.driver import serve

FILE = ("slow.csv", table(5000, 4))
SLOW = "regularization?v=2&data=upload&regularization_tab=paths&degree=8&lam=1"


def is_working(server):
    """Whether the server used the processor for a fair part of a second."""
    process = psutil.Process(server.process.pid)
    before = sum(process.cpu_times()[:2])
    time.sleep(1)
    return sum(process.cpu_times()[:2]) - before > 0.05


@pytest.fixture
def analyst(visit, server):
    """A visitor whose calculation of a minute or more is under way."""
    analyst = visit(SLOW).upload(FILE)
    assert "waits for you" in analyst.text
    analyst.page.get_by_role("button", name="Calculate").click()
    analyst.page.get_by_role("button", name="Cancel").wait_for()
    assert is_working(server)
    return analyst


def test_cancel_ends_the_work_and_leaves_the_controls(analyst, server):
    analyst.click("Cancel")
    assert not is_working(server)
    assert "Cancelled" in analyst.text
    analyst.control("degree").get_by_role("slider").press("Home")
    assert analyst.settle().plot("paths").is_visible()


def test_another_setting_replaces_the_work(analyst, server):
    analyst.control("degree").get_by_role("slider").press("Home")
    assert analyst.settle().plot("paths").is_visible()
    assert not analyst.page.get_by_role("button", name="Cancel").count()
    assert not is_working(server)


def test_closing_the_tab_ends_the_work(analyst, server):
    analyst.page.close()
    time.sleep(2)
    assert not is_working(server)


def test_a_full_server_refuses_a_file_and_takes_it_once_a_tab_closes(visit, monkeypatch):
    monkeypatch.setenv("LOGREG_MEMORY_MB", "600")
    with serve() as server:
        late = visit("data", base=server.url).upload(("small.csv", table(300, 2)))
        file, seated = ("large.csv", table(200_000, 12)), []
        for _ in range(12):
            seated.append(visit("data", base=server.url).upload(file))
            if "The server is full" in seated[-1].text:
                break
        assert "The server is full" in late.upload(file).text
        assert "300 read" in late.text
        assert "200,000" in seated[0].go("Results").page.get_by_test_id("stSidebar").inner_text()
        assert seated[0].main.get_by_test_id("stAlertContentError").count() == 0
        for visitor in seated:
            visitor.page.goto("about:blank")
        assert "200,000 read" in late.upload(file).text
