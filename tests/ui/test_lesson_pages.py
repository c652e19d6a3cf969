"""Experiments, and editing points."""

import pytest

from logreg_app.settings.experiments import EXPERIMENTS
from tests.ui.app import App


@pytest.mark.parametrize("page", EXPERIMENTS)
def test_an_experiment_sets_its_controls_in_one_click(page):
    app = App(page, data="moons", degree=4)
    for name, changes in EXPERIMENTS[page].items():
        app.click(f"try-{name}")
        assert changes.items() <= vars(app.settings).items()
        assert app.settings.degree == changes.get("degree", 1)


def test_the_keyboard_can_do_what_a_click_does():
    app = App("hypothesis").set("point0", 1.25).set("point1", -2).click("add-positive")
    assert app.settings.edits == ((1.25, -2, 1),)
    assert app.set("row", 7).click("remove-row").settings.edits[1] == (6,)
    assert app.click("undo").settings.edits == ((1.25, -2, 1),)
    assert "Rows used: 121" in app.go("overview").text
