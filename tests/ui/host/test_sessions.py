from types import SimpleNamespace

import pytest

from logreg_app.ui.host import sessions


@pytest.mark.parametrize(
    ("connection", "away", "room_is_needed", "closed"),
    [
        ("open", 1000, True, False),
        ("dropped", 90, True, False),
        ("dropped", 130, False, True),
        ("closed", 1, False, False),
        ("closed", 1, True, True),
        ("closed", 11, False, True),
    ],
)
def test_only_a_closed_tab_gives_way(monkeypatch, connection, away, room_is_needed, closed):
    monkeypatch.setattr(sessions, "goodbyes", ["closed"])
    session = SimpleNamespace(is_connected=connection == "open")
    visitor = sessions.Visitor(session, connection, seen=0)
    assert visitor.is_overdue(away, room_is_needed=room_is_needed) == closed
