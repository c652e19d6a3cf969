"""Every page draws, whatever the data set and wherever the controls stand."""

import re

import plotly.graph_objects as go
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from logreg_app.datasets.examples import EXAMPLES
from logreg_app.datasets.synthetic import SHAPES
from logreg_app.settings import links
from tests.settings.strategies import any_settings
from tests.ui.app import PAGES, SCREEN_IDS, SCREENS, App

each_screen = pytest.mark.parametrize(("page", "tab"), SCREENS, ids=SCREEN_IDS)
WITHOUT_CHARTS = re.compile("summary|predict|exercises|gradient-code|results-(compare|downloads)")


@pytest.mark.parametrize("data", [*SHAPES, *EXAMPLES])
def test_every_screen_draws_every_built_in_set(data):
    app = App(data=data)
    for name, (page, tab) in zip(SCREEN_IDS, SCREENS, strict=True):
        assert len(app.go(page, **tab).title) == 1
        assert not app.error
        assert bool(app.charts) != bool(WITHOUT_CHARTS.search(name)), name


def ends(widget):
    match widget.type:
        case "slider":
            kind = type(widget.value)
            return kind(widget.min), kind(widget.max)
        case "number_input":
            return (widget.min, widget.max) if isinstance(widget.value, int) else (-1e300, 1e300)
        case "select_slider":
            return [type(widget.value)(widget.options[end]) for end in (0, -1)]
        case "toggle":
            return False, True
    return ()


@each_screen
@pytest.mark.parametrize("data", ["clouds", "study"])
def test_both_ends_of_every_control(page, tab, data):
    app = App(page, data=data, **tab)
    folded = [node.key for node in app.nodes if node.type in ("expander", "popover")]
    start = app.unfold(*folded).settings
    keys = [node.key for node in app.nodes if ends(node)]
    assert "noise" in keys
    for key in keys:
        for end in ends(app.widget(key)):
            app.set(key, end)
        app.settings = start
        app.unfold(*folded)  # one that was off the page meanwhile has closed


@each_screen
def test_the_last_option_of_every_list(page, tab):
    app = App(page, data="election", **tab)
    for key in [node.key for node in app.main.selectbox]:
        for box in app.main.selectbox:
            if box.key == key:
                box.select_index(len(box.options) - 1)
        assert len(app.run().title) == 1


@settings(max_examples=120, suppress_health_check=list(HealthCheck))
@given(any_settings(), st.sampled_from(PAGES))
def test_any_link_opens(chosen, page):
    App(page, links.write(chosen) | {"steps": str(min(chosen.steps, 500))})


@each_screen
@pytest.mark.parametrize("data", ["study", "election"])
def test_every_chart_is_valid_plotly_with_alt_text(page, tab, data):
    for figures in App(page, data=data, surface=data == "study", **tab).charts.values():
        for figure in figures:
            assert go.Figure(figure["data"], figure["layout"]).data
            assert figure["alt"]


def test_settings_survive_page_switches_and_reach_the_address():
    app = App("regularization", data="moons").set("degree", 3).set("lam", 0.5)
    accuracy = app.figure("Accuracy")
    assert app.go("overview").figure("Accuracy") == accuracy
    assert app.go("regularization").widget("degree").value == 3
    assert links.read(app.query_params).settings == app.settings
