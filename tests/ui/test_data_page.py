"""The Data page: its questions, and the column table as the control."""

import numpy as np
import pytest

from logreg_app import analyze
from logreg_app.ui import pipeline
from tests.design.cases import AWKWARD, AWKWARD_DIR, FIRST_TRY, FIRST_TRY_DIR, MODELLING, is_right
from tests.tables import as_csv, clinic
from tests.ui.app import App

CLINIC = as_csv(clinic())


@pytest.fixture
def fitted(monkeypatch):
    """The analysis that the Results page shows, or None if it shows none."""
    fits, analysis = [], pipeline.analysis
    monkeypatch.setattr(pipeline, "analysis", lambda **k: fits.append(analysis(**k)) or fits[-1])

    def on_results(app):
        fits.clear()
        app.go("results")
        return fits[-1] if fits else None

    return on_results


def estimates(app):
    return app.go("results", results_tab="coefficients").unfold("details").table["estimate"]


def answers(app):
    return [button.key for button in app.button if (button.key or "").startswith("answer-")]


def opened(path, **choices):
    app = App("data").upload(path.read_bytes(), path.name)
    for key, value in choices.items():
        app.set("features-list" if key == "features" else key, value)
    return app


@pytest.mark.parametrize(
    ("key", "value", "options"),
    [
        ("positive", "no", {"positive": "no"}),
        ("target", "ward", {"target": "ward"}),
        ("features-list", ["dose", "ward"], {"features": ["dose", "ward"]}),
        ("missing", "fill", {"missing": "fill"}),
        ("reference-2", "West", {"references": {"ward": "West"}}),
        ("role-4", "category", {"categorical": ["floor"]}),
        ("role-0", "left out", {"features": ["dose", "ward", "floor"]}),
        ("role-2", "outcome", {"target": "ward"}),
        ("role-0", "count", {"count": "age"}),
    ],
)
def test_no_change_leaves_a_stale_table(key, value, options):
    columns = clinic() | {"floor": np.arange(300) % 3}
    columns["dose"][::10] = [""] * 30
    app = App("data").upload(as_csv(columns))
    before = estimates(app)
    after = estimates(app.go("data").set(key, value))
    assert after.to_dict() != before.to_dict()
    expected = analyze(as_csv(columns), **options).coefficients["estimate"]
    assert after.to_dict() == pytest.approx(expected.to_dict())


def test_the_header_row_can_be_changed_and_changed_back():
    app = App("data").upload(CLINIC).unfold("format").set("format-header_row", 0)
    assert "301 rows" in app.text
    assert "300 rows" in app.unfold("format").set("format-header_row", "").text


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [("target", "dose", "many different values"), ("features-list", [], "Choose a feature")],
)
def test_an_impossible_choice_is_explained_and_can_be_undone(key, value, cause):
    app = App("data").upload(CLINIC)
    before = app.widget(key).value
    assert cause in app.set(key, value).error[0].value
    assert cause in app.go("gradient").error[0].value
    assert not app.go("data").set(key, before).error


def test_a_file_with_no_possible_target_says_so():
    app = App("data").upload(as_csv({"a": np.arange(50) * 1.5, "b": np.arange(50) ** 2}))
    assert "No column can be the target" in app.error[0].value


@pytest.mark.parametrize("case", AWKWARD, ids=lambda case: case["file"])
def test_awkward_files(case, fitted):
    path = AWKWARD_DIR / case["file"]
    if case["expect"] == "right or refusal":
        assert case["column"] in opened(path).error[0].value
        return
    app = opened(path, **dict(sorted(case["arguments"].items(), reverse=True)))
    if not (keys := answers(app)):
        assert case["expect"].startswith("right")
        assert is_right(fitted(app), case)
        return
    assert case["expect"] != "right"
    assert case["column"] in app.info[0].value
    assert not app.metric
    assert fitted(app) is None
    asked = app.settings

    def answered(key):
        app.settings = asked
        return fitted(app.go("data").click(key))

    assert "cases" not in case or any(is_right(answered(key), case) for key in keys)


@pytest.mark.parametrize("case", FIRST_TRY, ids=lambda case: case["file"])
def test_files_as_people_bring_them(case, fitted):
    app = opened(FIRST_TRY_DIR / case["file"], target=case["target"])
    if answers(app):
        assert "doubt" in case
        app.click("answer-0")
    assert list(fitted(app).positive) in case["positive"]


@pytest.mark.parametrize(
    "case", [case for case in MODELLING if {*case["arguments"]} & {"count", "trials", "non_events"}]
)
def test_counted_tables(case, reference, fitted):
    app = opened(reference / case["file"])
    if answers(app):
        app.click("answer-0")
    app.set("features-list", case["arguments"]["features"])
    assert f"stand for {case['cases']:,} cases" in app.text
    found = fitted(app).coefficients["estimate"].to_dict()
    assert found == pytest.approx(case["coefficients"], rel=1e-6)


def test_an_answer_is_listed_travels_in_the_link_and_can_be_taken_back():
    app = opened(AWKWARD_DIR / "code_999.csv").click("answer-0")
    assert "` 999 ` read as missing" in app.text
    assert "42 used" in app.text
    assert (
        "42 used" in app.reloaded("data").upload((AWKWARD_DIR / "code_999.csv").read_bytes()).text
    )
    assert "48 used" in app.click("take-back-0").click("answer-1").text


def test_a_guessed_target_is_said_to_be_one_until_it_is_confirmed():
    app = App("data").upload(CLINIC)
    assert "is a guess" in app.warning[0].value
    assert not app.click("confirm-target").warning
    assert not opened(AWKWARD_DIR / "gbk_labels.csv").warning


def test_every_row_and_column_is_accounted_for():
    columns = clinic() | {"id": range(300), "site": ["A"] * 300}
    columns["age"][3], columns["age"][4] = "forty", ""
    app = App("data").upload(as_csv(columns))
    app.click(answers(app)[-1])
    assert "300 read, 298 used, 2 dropped" in app.text
    assert "row 5 has ` forty `" in app.text
    assert (app.widget("role-4").value, app.widget("role-5").value) == ("left out", "left out")
    assert "It numbers the rows." in app.text
    assert app.widget("features-list").options == ["age", "dose", "ward", "id"]
    assert "Left out: ` site `. It holds a single value." in app.unfold("notes").text


def test_a_few_small_integers_are_offered_as_categories():
    app = App("data").upload(as_csv(clinic() | {"rank": np.arange(300) % 3 + 1}))
    assert [b.key for b in app.button if b.label == "Treat as categories"] == ["categories-4"]
    assert "rank=1" in estimates(app.click("categories-4").set("reference-4", "3"))


def test_a_value_is_read_as_another():
    app = App("data").upload(CLINIC).unfold("read-2")
    app.widget("cell-2").set_value("West")
    app.widget("reading-2").set_value("North")
    app.session_state["read-2"] = True
    columns = clinic()
    columns["ward"] = [ward.replace("West", "North") for ward in columns["ward"]]
    expected = analyze(as_csv(columns)).coefficients["estimate"]
    assert estimates(app.click("apply-2")).to_dict() == pytest.approx(expected.to_dict())


@pytest.mark.parametrize("role", ["number", "left out"])
def test_a_recognised_count_can_be_given_another_role(role):
    app = opened(AWKWARD_DIR / "count_column.csv", target="recovered")
    assert "stand for 200 cases" in app.text
    assert "stand for" not in app.set("role-2", role).text
    assert app.widget("role-2").value == role
    assert "stand for 200 cases" in app.set("role-2", "count").text


def test_another_change_does_not_answer_the_question_about_trials():
    columns = {
        "dose": range(6),
        "sex": "mfmfmf",
        "total": [20, 21] * 3,
        "dead": [1, 4, 9, 8, 18, 20],
    }
    assert answers(App("data").upload(as_csv(columns)).set("role-1", "left out"))


def test_a_choice_about_a_column_waits_while_it_has_another_role():
    app = App("data").upload(CLINIC).go("data", logs=("age",), references=(("ward", "West"),))
    before = estimates(app)
    assert not app.go("data").set("role-0", "left out").set("role-2", "left out").error
    after = estimates(app.set("role-0", "number").set("role-2", "category"))
    assert after.to_dict() == pytest.approx(before.to_dict())


def test_a_wide_table_is_searched_and_paged():
    random = np.random.default_rng(0)
    columns = {f"g{n}": random.normal(size=40).round(2) for n in range(300)}
    app = App("data").upload(as_csv(columns | {"y": np.arange(40) % 2})).click("drop-found")
    assert len([box for box in app.selectbox if box.key.startswith("role-")]) == 15
    app.set("find-column", "G29").click("use-found").set("role-295", "left out")
    assert set(app.settings.features) == {"g29", *(f"g29{n}" for n in range(10))} - {"g295"}
