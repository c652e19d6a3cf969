"""The verdicts of the Gradient and Regularization pages, and their cures."""

import pytest

from tests.ui.app import App


def test_a_cure_is_one_click():
    app = App("gradient", data="exams", standardise=False)
    assert "very different scales" in app.warning[0].value
    assert "Converged" in app.click("cure").success[0].value


@pytest.mark.parametrize(
    ("chosen", "verdict"),
    [
        ({"data": "moons", "noise": 0.7, "degree": 8, "lam": 0.001}, "Overfitting"),
        ({"data": "rings", "degree": 2, "lam": 1000.0}, "penalty holds"),
        ({"data": "rings"}, "cannot bend"),
    ],
)
def test_under_and_overfitting_are_named_and_cured(chosen, verdict):
    app = App("regularization", **chosen)
    assert verdict in app.warning[0].value
    assert "A fair fit" in app.click("cure").success[0].value


def test_the_gradient_page_shows_the_real_source():
    assert "def sigmoid(" in App("gradient", gradient_tab="code").code[0].value
