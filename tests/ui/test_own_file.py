"""The Data, Results and Predict pages, on uploaded files."""

import numpy as np
import pytest

from logreg_app import analyze, limits, save_model
from logreg_app.settings import links
from logreg_app.ui.files import upload
from tests.tables import as_csv, clinic, clinic_terms, newton
from tests.ui.app import SCREENS, App

CLINIC = as_csv(clinic())


def estimates(app):
    return app.go("results", results_tab="coefficients").unfold("details").table["estimate"]


def experiment(app, page, name):
    app.go(page, **{f"{page}_tab": "exercises"}).set(f"predict-{name}-en", 0).click(f"try-{name}")


def test_an_upload_is_parsed_once_and_serves_every_page(monkeypatch):
    reads, read_table = [], upload.read_table
    monkeypatch.setattr(upload, "read_table", lambda *file: reads.append(1) or read_table(*file))
    app = App("data").upload(CLINIC)
    assert "probability that ` ill ` is ` yes `" in app.text
    for page, tab in SCREENS:
        assert not app.go(page, **tab).error
    assert estimates(app).tolist() == pytest.approx(newton(*clinic_terms(clinic()))[0])
    assert len(reads) == 1


@pytest.mark.parametrize("content", [b"", b"PK\x03\x04", b"a,b\n", b"a,b\n1,2\n3,4\n5\n6,7\n"])
def test_after_a_bad_file_the_previous_data_and_settings_stay(content):
    app = App("data").upload(CLINIC).set("positive", "no")
    before = app.settings
    assert "was not loaded" in app.upload(content, "bad.csv").error[0].value
    assert app.settings == before
    assert "300 read" in app.text
    assert not app.click("dismiss-file").error


def test_too_high_a_degree_is_refused_and_can_be_lowered(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 3000)
    app = App("data").upload(CLINIC).go("regularization").set("degree", 8)
    assert "more than the limit" in app.error[0].value
    assert not app.set("degree", 2).error


@pytest.mark.parametrize("cure", ["Firth", "penalty"])
def test_separation_is_explained_and_cured_in_one_click(cure):
    app = App("results", noise=0.0)
    assert "completely separated" in app.warning[0].value
    assert not app.dataframe
    app.click(next(button.key for button in app.main.button if cure in button.label))
    assert np.isfinite(app.unfold("details").table["estimate"]).all()
    assert ("p_value" in app.table) == (cure == "Firth")


def test_a_saved_model_predicts_without_its_data():
    analysis = analyze(CLINIC)
    app = App("predict", predict_tab="model").upload(save_model(analysis.model), "model.json")
    app.go("predict", predict_tab="file").upload(CLINIC)
    assert app.table["probability"].tolist() == analysis.predict(CLINIC)["probability"].tolist()
    app.go("predict", predict_tab="model").upload(b"{", "broken.json")
    assert "not valid JSON" in app.warning[0].value
    assert "model.json" in app.text


def test_a_bad_part_of_a_link_is_named_and_the_rest_applies():
    app = App("gradient", {"v": "1", "steps": "99999999", "alpha": "0.5", "target": "7"})
    assert "` steps `" in app.warning[0].value
    assert "` target `" in app.warning[1].value
    assert (app.settings.steps, app.settings.alpha) == (300, 0.5)


@pytest.mark.parametrize(
    ("lam", "cost", "accuracy"), [(1.0, "0.529003", "83.05%"), (100.0, "0.686484", "61.02%")]
)
def test_the_course_exercise_on_regularization(reference, lam, cost, accuracy):
    app = App("data").upload((reference / "ex2data2.txt").read_bytes()).go("regularization")
    app.set("degree", 6).set("standardise", False).set("lam", lam)
    assert (app.figure("Cost J"), app.figure("Accuracy")) == (cost, accuracy)


def test_a_lessons_model_does_not_reach_the_visitors_file():
    app = App("data", degree=3, lam=5.0).upload(CLINIC)
    assert (app.settings.degree, app.settings.lam) == (1, 0)
    app.go("regularization").set("lam", 0.5)
    for name in "underfit", "zeros":
        experiment(app, "regularization", name)
    assert (app.set("data", "upload").settings.degree, app.settings.lam) == (1, 0.5)


def test_another_encoding_of_the_same_cells_keeps_the_choices():
    app = App("data").upload(CLINIC).set("missing", "fill").set("positive", "no")
    app.unfold("format").set("format-encoding", "cp1252")
    assert (app.settings.missing, app.settings.positive) == ("fill", (("ill", "no"),))


def test_a_links_table_and_experiment_survive_a_reload():
    app = App("gradient", {"table": links.pack(as_csv(clinic(60)))})
    experiment(app, "gradient", "overshoot")
    reloaded = App("gradient", dict(app.query_params))
    assert reloaded.settings == app.settings
    assert "Too bold" in reloaded.text
    assert "Rows used: 60" in reloaded.set("data", "upload").go("overview").text
