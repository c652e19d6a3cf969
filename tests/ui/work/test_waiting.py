"""Long work on the app's own pages."""

import pytest

from benchmarks.files import table
from tests.ui.app import App


@pytest.mark.parametrize(
    ("page", "settings", "button"),
    [
        ("regularization", {"regularization_tab": "paths", "lam": 1.0}, "start-paths"),
        ("regularization", {"lam": 1.0, "penalty": "l1"}, "start-held out"),
    ],
)
def test_a_link_does_not_start_long_work(page, settings, button):
    app = App(page, data="upload", degree=7, **settings).upload(table(1500, 4))
    assert app.widget(button)
    assert app.set("degree", 1).charts
    assert "waits for you" not in app.text
