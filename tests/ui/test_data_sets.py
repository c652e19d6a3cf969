"""What is chosen for one data set stays with it, and never acts on another."""

import random

import pytest

from logreg_app import analyze, load_model, save_model
from logreg_app.settings import links
from tests.tables import as_csv, clinic
from tests.ui.app import PAGES, ROOT, App

CLINIC = as_csv(clinic(60))
SWAPPED = as_csv({name: clinic(60)[name] for name in ("dose", "age", "ward", "ill")})
OTHER = as_csv(clinic(60, seed=1))
FILES = {"clinic": CLINIC, "swapped": SWAPPED, "other": OTHER}
NOTHING_TO_MODEL = {
    "one class": as_csv(clinic(60) | {"outcome": ["yes"] * 60}),
    "prose": b"Dear all\nThe meeting has moved to Friday\nPlease bring the figures\nThank you\n",
    "svg": b'<svg xmlns="http://www.w3.org/2000/svg">\n<rect width="9"/>\n<g/>\n</svg>\n',
}


def shown(app):
    """The fit, the visitor's θ and the threshold, as the pages show them."""
    cost = app.go("hypothesis", hypothesis_tab="features").figure("Cost J")
    app.go("predict", predict_tab="case")
    return cost, [metric.value for metric in app.metric], app.widget("threshold").value


@pytest.mark.parametrize("content", NOTHING_TO_MODEL.values(), ids=NOTHING_TO_MODEL)
def test_a_file_with_nothing_to_model_is_refused_and_the_work_stays(content):
    app = App("data").upload(CLINIC).update(features=("dose",), lam=2.0)
    before = app.settings, shown(app)
    assert "was not loaded" in app.go("data").upload(content).error[0].value
    assert (app.settings.file, shown(app)) == (before[0].file, before[1])


@pytest.mark.parametrize("content", [b"", b"a,b\n1,2\n3,4\n", NOTHING_TO_MODEL["svg"]])
def test_a_second_file_that_cannot_be_scored_leaves_the_last_one(content):
    app = App("data").upload(CLINIC).go("predict", predict_tab="file").upload(OTHER, "good.csv")
    before = app.table
    assert "` bad.csv ` was not loaded" in app.upload(content, "bad.csv").error[0].value
    assert app.table.equals(before)


@pytest.mark.parametrize("other", [SWAPPED, OTHER], ids=["swapped", "same shape"])
def test_after_a_reload_only_the_same_file_gets_the_old_choices(other):
    app = App("data").upload(CLINIC).update(features=("age",), positive=(("ill", "no"),))
    before = shown(app)
    app = app.reloaded("data")
    assert "Upload the file again" in app.info[0].value
    assert "not the file that" in app.upload(other).warning[0].value
    assert shown(app) == shown(App("data").upload(other))
    assert shown(app.go("data").upload(CLINIC)) == before


def test_a_model_stays_with_its_data_set():
    app = App("data").upload(CLINIC).update(lam=5.0, threshold=0.3).upload(OTHER)
    assert (app.settings.lam, app.settings.threshold) == (0, 0.5)
    app.update(firth=True).set("data", "moons").update(degree=3, threshold=0.8)
    settings = app.set("data", "upload").settings
    assert (settings.firth, settings.degree, settings.threshold) == (True, 1, 0.5)
    assert app.set("data", "moons").settings.degree == 3
    assert app.upload(CLINIC).settings.lam == 5


def test_leaving_an_experiment_restores_the_points_even_after_a_reload():
    app = App("hypothesis", edits=((1.0, 2.0, 1),), lam=0.5)
    before = app.settings
    app.workspace = app.workspace.in_experiment("trial", {"size": 30, "cost_tab": "total"})
    assert app.run().settings.edits == ()
    assert app.reloaded("cost").click("leave-experiment").settings == before


@pytest.mark.parametrize("change", [{"size": 200}, {"seed": 1}, {"balance": 0.3}])
def test_a_new_sample_is_clean(change):
    assert shown(App(edits=((3,),)).update(**change)) == shown(App(**change))


def test_features_and_classes_outlast_a_change_of_target():
    app = App("data").upload(CLINIC).update(features=("age", "ward"), positive=(("ill", "no"),))
    before = shown(app)
    assert "` ward ` is" in app.update(target="ward").text
    assert shown(app.update(target="ill")) == before


def test_a_curve_waits_while_its_column_is_a_category():
    app = App(data="election").update(curves=("own_left_right",))
    curved = shown(app)
    as_category = {"categorical": ("own_left_right",)}
    assert shown(app.update(**as_category)) == shown(App(data="election").update(**as_category))
    assert shown(app.update(categorical=())) == curved


def test_a_choice_outlasts_the_translation_of_its_column():
    app = App(data="exams", language="en").update(features=("exam 2",))
    cost = app.go("hypothesis", hypothesis_tab="features").figure("Cost J")
    assert app.update(language="zh").figure("代价 J") == cost
    assert not app.warning


def test_a_loaded_model_scores_until_the_data_changes():
    saved = save_model(analyze(CLINIC).model, 0.35)
    app = App("predict", predict_tab="model").upload(saved, "model.json")
    assert "The model loaded from ` model.json `" in app.text
    assert (app.widget("threshold").value, app.settings.threshold) == (0.35, 0.5)
    assert "loaded from" not in app.set("data", "penguins").text
    assert "sex" in app.metric[0].label
    assert "ill" in app.set("scorer", True).metric[0].label
    classes = app.go("predict", predict_tab="file").upload(OTHER).table["predicted_class"]
    assert classes.tolist() == analyze(CLINIC).predict(OTHER, 0.35)["predicted_class"].tolist()
    assert load_model(saved).threshold == 0.35


def shared(app, include=False):
    app.unfold("share")
    if include:
        app.sidebar.checkbox[0].check()
        app.unfold("share")
    return app.linked(app.copies["copy-link"]["text"])


@pytest.mark.parametrize("include", [False, True])
def test_a_shared_case_gives_the_same_screen(include):
    app = App("data").upload(CLINIC).go("predict")
    typical = shown(app)
    app.main.number_input[0].set_value(79)
    app.run().main.selectbox[0].set_value("West")
    assert shown(app.run()) != typical
    reader = shared(app, include)
    assert shown(reader if include else reader.upload(CLINIC)) == shown(app)


@pytest.mark.parametrize("top", [b"", b"A title\n\nage,dose,ward,ill\n"])
def test_rows_keep_their_numbers_in_a_link(top):
    _, *lines = CLINIC.splitlines(keepends=True)
    app = App("data").upload(top + b"".join([*lines[:9], b"\n", *lines[9:]]))
    first = top.count(b"\n") + 1
    numbers = shared(app, include=True).session_state["upload"].table.row_numbers
    assert numbers.tolist() == [*range(first, first + 9), *range(first + 10, first + 61)]


def test_a_link_gives_away_no_name_or_label():
    app = App("data").upload(CLINIC)
    app.update(target="ill", features=("age", "ward"), references=(("ward", "West"),))
    link = app.unfold("share").copies["copy-link"]["text"].replace("language", "")
    for private in "age", "ward", "West", "table", "data.csv":
        assert private not in link + str(app.query_params)
    assert shown(shared(app).upload(CLINIC)) == shown(app)


@pytest.mark.parametrize(
    "name", ["count_column", "events_of_trials", "genotypes", "code_999", "blank_means_no"]
)
@pytest.mark.parametrize("include", [False, True])
def test_counts_and_answers_travel_in_a_link(name, include):
    content = (ROOT / "tests" / "design" / "awkward" / f"{name}.csv").read_bytes()
    app = App("data").upload(content).go("predict")
    while any(button.key == "answer-0" for button in app.button):
        app.click("answer-0")
    reader = shared(app, include)
    assert shown(reader if include else reader.upload(content)) == shown(app)


def test_a_file_with_a_doubtful_outcome_can_be_loaded_all_the_same():
    app = App("data").upload(CLINIC).upload(NOTHING_TO_MODEL["one class"]).click("load-anyway")
    assert app.settings.file == links.digest(NOTHING_TO_MODEL["one class"])
    assert app.button("answer-0")


def test_pasted_cells_are_a_file_like_any_other():
    app = App("data").unfold("paste")
    app.widget("pasted").set_value(as_csv(clinic(60), "\t").decode())
    app.session_state["paste"] = True
    assert shown(app.click("use-pasted")) == shown(App("data").upload(CLINIC))


CHANGES = [
    {"degree": 2},
    {"lam": 3.0},
    {"firth": True},
    {"threshold": 0.2},
    {"standardise": False},
    {"theta": ((1, 0.25),)},
    {"theta_from": "best"},
]
OF_SHAPES = [{"edits": ((0.5, 0.5, 1), (2,))}, {"seed": 4}]
OF_FILES = [{"features": ("age", "ward")}, {"references": (("ward", "West"),)}, {"target": "ward"}]


@pytest.mark.parametrize("seed", range(4))
def test_on_any_walk_a_data_set_shows_only_what_was_chosen_for_it(seed):
    chance, app = random.Random(seed), App()
    chosen, now, last_file = {name: [] for name in ("clouds", "moons", *FILES)}, "clouds", None

    def check():
        alone = App("data").upload(FILES[now]) if now in FILES else App(data=now)
        for change in chosen[now]:
            alone.update(**change)
        assert shown(app) == shown(alone), (now, chosen)

    for _ in range(30):
        match chance.choice(["page", "choose", "choose", "set", "upload", "experiment", "reload"]):
            case "page":
                app.go(chance.choice(PAGES))
            case "choose":
                chosen[now].append(
                    chance.choice(CHANGES + (OF_FILES if now in FILES else OF_SHAPES))
                )
                app.update(**chosen[now][-1])
            case "set":
                now = chance.choice(["clouds", "moons", last_file or "moons"])
                if app.set("data", "upload" if now in FILES else now).info and now in FILES:
                    app.go("data").upload(FILES[now])
                check()
            case "upload":
                now = last_file = chance.choice(list(FILES))
                app.go("data").upload(FILES[now])
                check()
            case "experiment":
                app.workspace = app.workspace.in_experiment("trial", {"data": "moons", "degree": 4})
                app.update(**chance.choice(CHANGES)).click("leave-experiment")
                check()
            case "reload":
                app = app.reloaded("data")
                if now in FILES:
                    app.upload(FILES[now])
                check()
    assert links.read(app.query_params).ignored == ()
