"""Links to a file, as commit bf29380 wrote them, with the fit that it showed."""

import json
from pathlib import Path

import pytest

from logreg_app.ui import pipeline
from tests.ui.app import App

STORED = json.loads((Path(__file__).parent / "fixtures" / "file-links-v1.json").read_bytes())


@pytest.mark.parametrize("kind", ["link", "link_with_table"])
@pytest.mark.parametrize("stored", STORED, ids=lambda stored: stored["about"])
def test_the_fit_is_the_same_and_stays_so_after_a_reload(stored, kind, monkeypatch):
    fits, analysis = [], pipeline.analysis
    monkeypatch.setattr(pipeline, "analysis", lambda **k: fits.append(analysis(**k)) or fits[-1])
    app = App.linked(stored[kind])
    for _ in range(2):
        if kind == "link":
            app.upload(stored["file"].encode())
        assert "do not fit" not in app.text
        assert fits[-1].rows_used == stored["rows"]
        theta = dict(zip(fits[-1].terms, fits[-1].fit.theta, strict=True))
        assert theta == pytest.approx(stored["theta"], rel=1e-6, abs=1e-9)
        fits.clear()
        assert app.query_params["v"] != "1"
        app = app.reloaded("results")
