import pytest

from benchmarks.files import table
from logreg_app import analyze, limits
from logreg_app.ui.host import memory
from logreg_app.ui.host.memory import MB, ServerFull
from tests.ui.app import App


@pytest.fixture
def use(monkeypatch):
    """A server with 1,000 MB, of which 100 are used when it is empty. Call this to use more."""

    def set_use(megabytes):
        monkeypatch.setattr(memory, "in_use", lambda: megabytes * MB)

    monkeypatch.setattr(memory, "_budget", 1000 * MB)
    monkeypatch.setattr(memory, "_when_empty", 100 * MB)
    monkeypatch.setattr(memory, "_available", lambda: 10**12)
    monkeypatch.setattr(memory.sessions, "_visitors", {})
    set_use(100)
    return set_use


def test_reservations_add_up_and_end_with_their_work(use):
    with memory.reserving():
        limits.need_memory(500 * MB)
        limits.need_memory(600 * MB)  # its own does not count twice
        with memory.reserving():
            limits.need_memory(300 * MB)
            with pytest.raises(ServerFull, match="server is full"):
                limits.need_memory(301 * MB)
    with memory.reserving():
        limits.need_memory(900 * MB)


def test_uploads_stop_before_the_work_of_those_who_have_a_file(use):
    use(800)
    with memory.reserving(upload=True), pytest.raises(ServerFull, match="server is full"):
        limits.need_memory(1)
    with memory.reserving():
        limits.need_memory(200 * MB)


def test_waiting_is_not_advised_for_what_can_never_fit(use):
    with memory.reserving(), pytest.raises(ServerFull, match="more memory than the server has"):
        limits.need_memory(901 * MB)


def test_a_large_design_is_refused_and_a_lesson_is_not(use):
    use(1000)
    file = table(3000, 10)
    with memory.reserving():
        assert analyze(file).design.X.shape == (3000, 10)
        with pytest.raises(ServerFull):
            analyze(file, degree=3)


def test_a_full_server_refuses_a_file_and_keeps_the_last(use):
    app = App("data").upload(table(300, 2))
    before = app.settings
    use(900)
    assert "The server is full" in app.upload(table(400, 3)).text
    assert (app.settings, app.session_state["upload"].table.rows) == (before, 300)
    use(100)
    assert "The server is full" not in app.upload(table(400, 3)).text
    assert app.session_state["upload"].table.rows == 400


def test_the_budget_is_the_hosts_or_a_share_of_the_container(monkeypatch, tmp_path):
    (tmp_path / "none").write_text("max\n")
    (tmp_path / "limit").write_text(f"{500 * MB}\n")
    monkeypatch.setattr(memory, "CONTAINER_LIMITS", [tmp_path / "none", tmp_path / "limit"])
    monkeypatch.delenv("LOGREG_MEMORY_MB", raising=False)
    assert memory.budget() == 400 * MB
    monkeypatch.setenv("LOGREG_MEMORY_MB", "650")
    assert memory.budget() == 650 * MB
    monkeypatch.setenv("LOGREG_MEMORY_MB", "1 GB")
    with pytest.raises(ValueError, match="number of MB"):
        memory.budget()
