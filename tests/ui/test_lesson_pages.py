"""Editing points, the visitor's own θ, and the order of teaching."""

import re

import pytest

from logreg_app.datasets.synthetic import make
from tests.ui.app import PAGES, SCREENS, App


def features(**settings):
    return App("hypothesis", hypothesis_tab="features", **settings)


def sliders(app):
    return {slider.key: slider.value for slider in app.slider if slider.key.startswith("theta")}


def test_the_keyboard_can_do_what_a_click_does():
    app = features().set("point0", 1.25).set("point1", -2).click("add-positive")
    assert app.settings.edits == ((1.25, -2, 1),)
    assert app.set("row", 7).click("remove-row").settings.edits[1] == (6,)
    assert app.click("undo").settings.edits == ((1.25, -2, 1),)
    assert "Rows used: 121" in app.go("overview").text


def test_the_row_that_is_removed_is_the_ringed_one():
    app = features().set("point0", 1.25).set("point1", -2)
    assert app.widget("remove-row").disabled
    app.click("add-positive")
    assert [app.widget(key).value for key in ("row", "point0", "point1")] == [121, 1.25, -2]
    assert app.click("remove-row").settings.edits[1] == (120,)


def test_a_refusal_appears_in_sight():
    _, y = make("clouds", size=20, balance=0.05)
    app = features(size=20, balance=0.05, row=int(y.argmax())).click("remove-row")
    assert "last point of its class" in app.toast[0].value
    assert app.settings.edits == ()


@pytest.mark.parametrize("start", [{}, {"theta_from": "best", "theta": ((0, 1.0),)}])
def test_an_added_point_leaves_theta_alone(start):
    app = features(size=20, **start)
    before = sliders(app)
    app.set("point0", 30).set("point1", -30).click("add-negative")
    assert sliders(app) == pytest.approx(before)
    assert sliders(app.click("undo")) == pytest.approx(before)


def test_another_axis_leaves_theta_alone():
    app = features(data="election", drawn=(0, 1))
    before = sliders(app), app.figure("Cost J")
    assert app.set("drawn1", 2).figure("Cost J") == before[1]
    assert sliders(app.set("drawn1", 1)) == before[0]


def test_a_slider_keeps_its_range():
    app = features(theta=((1, 40.0),))
    assert app.widget("theta1").max == 50
    assert app.set("theta1", 1.0).widget("theta1").max == 50


def test_a_number_out_of_range_is_refused_in_the_visitors_language():
    app = features(language="zh").set("row-zh", 500)
    assert app.toast[0].value == "行号的范围是 1 到 120。"
    assert app.widget("row-zh").value == 120


FIRST_TAUGHT = {
    "hypothesis": ["sigmoid", "intercept", "feature"],
    "odds": ["odds", r"\blog\b"],
    "cost": ["likelihood", "log loss", "convex"],
    "gradient": ["gradient", "α", "standardis", "converg"],
    "decisions": ["recall", "precision", "AUC", "confusion"],
    "regularization": ["λ", "overfit", "held-out", "degree", r"\bterms?\b"],
    "classes": ["softmax"],
}


def test_no_term_is_used_before_its_lesson():
    app = App()
    for page, tab in SCREENS[: SCREENS.index(("classes", {"classes_tab": "exercises"}))]:
        later = [lesson for lesson in FIRST_TAUGHT if PAGES.index(lesson) > PAGES.index(page)]
        terms = "|".join(term for lesson in later for term in FIRST_TAUGHT[lesson]) or "$^"
        app.go(page, **tab)
        labels = [widget.label for widget in (*app.main.slider, *app.main.select_slider)]
        assert not re.findall(terms, " ".join([app.text, *labels]), re.I), (page, tab)
