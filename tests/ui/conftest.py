import pytest

from logreg_app.ui import clipboard
from logreg_app.ui.chart import component
from tests.ui.app import record_chart, record_copy, record_follower


@pytest.fixture(autouse=True)
def charts_are_recorded(monkeypatch):
    monkeypatch.setattr(clipboard, "_mount", record_copy)
    monkeypatch.setattr(component, "_mount", record_chart)
    monkeypatch.setattr(component, "_mount_follower", record_follower)
