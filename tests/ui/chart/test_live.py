"""The frames that a held slider is sent, beside the page that its release draws."""

import copy
from uuid import UUID

import pytest

from logreg_app.datasets.examples import EXAMPLES
from logreg_app.text import code_span
from logreg_app.ui import controls
from logreg_app.ui.chart import live
from logreg_app.ui.host import shared
from tests.ui.app import App, followers


@pytest.fixture(autouse=True)
def time_enough(monkeypatch):
    monkeypatch.setattr(live, "ANSWER_SECONDS", 60)


def changed(old, change):
    if not isinstance(change, dict):
        return change[0] if change else old
    new = copy.copy(old)
    for part, inner in change.items():
        index = int(part) if isinstance(old, list) else part
        new[index] = changed(old[index], inner)
    return new


def frames(app, key, stops, edition=None):
    edition = edition or followers[0]["sliders"][key]["edition"]
    app.session_state[live.KEY] = {"request": {"key": key, "edition": edition, "stops": stops}}
    app.run()
    del app.session_state[live.KEY]
    frame = None
    return [frame := changed(frame, change) for change in followers[0]["changes"]]


@pytest.mark.parametrize(
    ("page", "tab", "key", "panel", "values"),
    [
        ("odds", "odds", "chance", "chance", {29: 0.3, 0: 0.01, 98: 0.99}),
        ("odds", "ratio", "slope", "ratios", {40: 0.0, 41: 0.05, 3: -1.85}),
        ("cost", "likelihood", "included", "likelihood", {0: 2, 18: 20}),
        ("cost", "row", "theta0", "row-cost", {0: -5.0, 57: 0.7}),
        ("decisions", "roc", "threshold", "decisions-roc", {6: 0.07, 56: 0.57}),
    ],
)
def test_each_frame_is_the_page_at_its_stop(page, tab, key, panel, values):
    app = App(page, **{f"{page}_tab": tab})
    for frame, (stop, value) in zip(frames(app, key, list(values)), values.items(), strict=True):
        assert frame[f"chart-{panel}"] == app.set(key, value).charts[panel]
        assert set(frame[f"live-{panel}"]) <= {element.value for element in app.markdown}
        assert followers[0]["sliders"][key]["at"] == stop


def test_frames_outlast_their_own_sliders_moves_and_no_other_change():
    app = App("odds", odds_tab="scales")
    edition = followers[0]["sliders"]["hours"]["edition"]
    assert frames(app.set("hours", 2.0), "hours", [1], edition)
    assert not frames(app.set("slope", 1.5), "hours", [1], edition)


def test_frames_from_predict_are_never_offered_to_other_visitors(monkeypatch):
    """They may come from a second file or a loaded model, beside a built-in data set."""
    shared_slots = []

    def note(key, compute):
        shared_slots.append(key[0])
        return compute()

    monkeypatch.setattr(shared, "result", note)
    monkeypatch.setattr(live, "uuid4", lambda: UUID(int=0))  # a request here reruns the whole page
    low, high = frames(App("predict"), "threshold", [0, 98])
    assert (low["live-predicted"], high["live-predicted"]) == ([code_span("1")], [code_span("0")])
    assert "frames" not in shared_slots
    frames(App("odds"), "chance", [0])
    assert "frames" in shared_slots


def test_a_degree_that_is_too_dear_gets_no_frame():
    features = EXAMPLES["cancer"].table().names[1:5]
    app = App("regularization", data="cancer", features=tuple(features), lam=1.0)
    low, high = frames(app.run(), "degree", [0, 7])
    assert ("chart-curved" in low, high) == (True, {})


def test_an_answer_stops_when_its_time_is_up(monkeypatch):
    monkeypatch.setattr(live, "ANSWER_SECONDS", -1)
    assert len(frames(App("odds"), "chance", [5, 6, 7])) == 1


def test_stops_are_the_decimals_that_a_slider_sends():
    assert controls.stops(-8.0, 8.0, 0.1) == tuple(float(f"{i}e-1") for i in range(-80, 81))
