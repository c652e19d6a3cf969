import numpy as np
import pytest

from logreg_app.ui import cache
from logreg_app.ui.host import shared
from logreg_app.ui.lessons import overview_page
from tests.ui.app import App


@pytest.fixture(autouse=True)
def nothing_kept(monkeypatch):
    monkeypatch.setattr(shared, "_kept", {})


def test_no_visitor_can_change_what_another_gets():
    for _ in range(3):
        found = shared.result("key", lambda: np.arange(3))
        assert found.tolist() == [0, 1, 2]
        found[:] = 9
    assert shared.result("key", pytest.fail).tolist() == [0, 1, 2]


@pytest.mark.parametrize("size", [1, 100_000, shared.LARGEST + 1])
def test_it_is_bounded_and_keeps_what_is_in_use(size, monkeypatch):
    monkeypatch.setattr(shared, "MOST_RESULTS", 400)
    shared.result("in use", lambda: "first")
    for key in range(450 if size < shared.LARGEST else 1):
        shared.result(key, lambda: bytes(size))
        assert shared.result("in use", pytest.fail) == "first"
    assert 0 not in shared._kept
    assert len(shared._kept) <= 400
    assert sum(map(len, shared._kept.values())) <= shared.MOST_BYTES


@pytest.mark.parametrize(
    ("settings", "computed"), [({}, 1), ({"language": "zh"}, 2), ({"data": "upload"}, 2)]
)
def test_only_built_in_data_in_one_language_is_shared(monkeypatch, settings, computed):
    calls = []

    def draw():
        cache.remember("slot", "key", lambda: calls.append(1), share=True)

    monkeypatch.setattr(overview_page, "draw", draw)
    App()
    App(**settings)
    assert len(calls) == computed
