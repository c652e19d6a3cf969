import pytest

from logreg_app.ui.chart import component
from tests.ui.app import record_chart


@pytest.fixture(autouse=True)
def charts_are_recorded(monkeypatch):
    monkeypatch.setattr(component, "_mount", record_chart)
