"""A visitor's work is not lost or misapplied: by a bad file, a detour, a reload or a restart."""

import json

import pytest

from logreg_app import analyze
from tests.browser.driver import serve
from tests.browser.test_course import points_drawn
from tests.tables import as_csv, clinic
from tests.ui.test_data_sets import NOTHING_TO_MODEL

CLINIC = ("clinic.csv", as_csv(clinic()))
OTHER = ("other.csv", as_csv(clinic(seed=1)))
SWAPPED = ("swapped.csv", as_csv({name: clinic()[name] for name in ("dose", "age", "ward", "ill")}))
CHOSEN = "probability that ill is no"


@pytest.fixture
def analyst(visit):
    return visit("data", permissions=["clipboard-read"]).upload(CLINIC).choose("positive", "no")


def sidebar(visitor):
    return " ".join(visitor.page.get_by_test_id("stSidebarUserContent").inner_text().split())


def threshold(visitor):
    return float(visitor.control("threshold").get_by_role("slider").input_value())


def probability(visitor):
    return visitor.main.get_by_test_id("stMetricValue").first.inner_text()


def copied_link(visitor, include_data=False):
    visitor.click("Share")
    if include_data:
        visitor.page.get_by_text("Include my data").click()
    visitor.settle().click("Copy link")
    return visitor.page.evaluate("navigator.clipboard.readText()")


def test_a_bad_file_is_refused_and_the_work_stays(analyst):
    for name, content in NOTHING_TO_MODEL.items():
        assert f"{name} was not loaded" in analyst.upload((name, content)).text
        assert CHOSEN in analyst.text
    analyst.go("Predict").click("A whole file", "tab").upload(OTHER)
    assert "bad.csv was not loaded" in analyst.upload(("bad.csv", b"a,b\n1,2\n3,4\n")).text
    assert "300 of 300 rows scored" in analyst.text


@pytest.mark.parametrize("file", [OTHER, SWAPPED], ids=lambda file: file[0])
def test_after_a_reload_another_file_starts_afresh(analyst, file):
    analyst.page.reload()
    assert "not the file that the settings were made for" in analyst.settle().upload(file).text
    assert "probability that ill is yes" in analyst.text
    assert CHOSEN in analyst.upload(CLINIC).text


def test_each_data_set_keeps_its_own_model(analyst):
    analyst.go("Regularization").nudge("lam", 10).go("Predict").nudge("threshold", -3)
    assert "λ = 1" in sidebar(analyst)
    assert "λ" not in sidebar(analyst.go("Data").upload(OTHER))
    assert threshold(analyst.go("Predict")) == 0.5
    analyst.go("Results").click("Fitting options").toggle("firth").page.keyboard.press("Escape")
    analyst.choose("data", "Moons").go("Regularization").nudge("degree", 2)
    assert "Model: degree 3 " in sidebar(analyst)
    assert "Model: Firth's correction " in sidebar(analyst.choose("data", "Your own file"))
    assert threshold(analyst.go("Data").upload(CLINIC).go("Predict")) == 0.47


def test_points_outlast_an_experiment_but_not_a_new_sample(visit):
    student = visit("hypothesis?hypothesis_tab=features").click("Add as ▲").click("Add as ●")
    student.click("Exercises", "tab").main.get_by_test_id("stRadio").first.locator(
        "label"
    ).last.click()
    student.settle().click("Run it").click("Back to the exercises").click("Two features", "tab")
    assert points_drawn(student, "boundary") == 122
    student.click("Remove this row").page.get_by_text("Size, noise and balance").click()
    assert points_drawn(student.settle().nudge("size"), "boundary") == 130


def test_features_outlast_a_change_of_target(analyst):
    analyst.control("features-list").get_by_role("combobox").press("Backspace")
    before = analyst.settle().control("features-list").inner_text()
    assert "ward" not in before
    analyst.page.keyboard.press("Escape")
    analyst.choose("target", "ward").choose("target", "ill")
    assert analyst.control("features-list").inner_text() == before
    assert CHOSEN in analyst.text


def test_a_saved_model_keeps_its_threshold_and_it_is_plain_which_model_scores(visit, tmp_path):
    author = visit("data").upload(CLINIC).go("Predict").nudge("threshold", -15)
    saved = author.click("Save or load", "tab").download("Model (JSON)", tmp_path)
    assert json.loads(saved.read_bytes())["threshold"] == 0.35
    user = visit("predict?predict_tab=model").upload(saved)
    assert threshold(user) == 0.35
    scored = user.click("A whole file", "tab").upload(OTHER).download("Download 300 rows", tmp_path)
    expected = analyze(CLINIC[1]).predict(OTHER[1], 0.35)["predicted_class"].tolist()
    assert [
        line.split(",")[-2].strip('"') for line in scored.read_text().splitlines()[1:]
    ] == expected
    assert "The model loaded from model.json" in user.text
    assert "probability that sex is male" in user.choose("data", "Palmer penguins").text
    assert "loaded from" not in user.text
    assert "The model loaded from model.json" in user.click("The saved model", "radio").text


def test_a_copied_link_shows_the_typed_case_and_the_same_row_numbers(visit):
    headerless = ("rows.csv", as_csv(clinic(80)).partition(b"\n")[2])
    author = visit("data", permissions=["clipboard-read"]).upload(headerless).go("Predict")
    typical, field = probability(author), author.main.get_by_role("spinbutton").first
    field.fill("79")
    field.press("Enter")
    assert probability(author.settle()) != typical
    reader = visit(copied_link(author, include_data=True))
    assert reader.text.partition("One case")[2] == author.text.partition("One case")[2] != ""
    author.page.keyboard.press("Escape")
    for visitor in author, reader:
        visitor.go("Hypothesis").click("Two features", "tab")
        assert visitor.control("row").locator("input").input_value() == "1"


def test_after_a_restart_the_settings_stay_and_the_file_is_asked_for(visit, tmp_path):
    with serve() as first:
        analyst = visit("data", base=first.url).upload(CLINIC).choose("positive", "no")
        analyst.go("Results").click("Downloads", "tab")
    with serve(port=first.port):
        analyst.main.get_by_text("Upload the file again").wait_for(timeout=90_000)
        assert "Upload the file again" in analyst.go("Predict").text
        assert CHOSEN in analyst.upload(CLINIC).text
        assert analyst.go("Results").download("Model (JSON)", tmp_path).stat().st_size
