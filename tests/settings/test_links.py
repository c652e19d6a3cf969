import json
import zlib
from base64 import urlsafe_b64encode
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from logreg_app import DataError
from logreg_app.design.prepare import prepare
from logreg_app.reader.read import read_table
from logreg_app.settings import links
from logreg_app.settings.schema import DEFAULTS, VALUE_TYPES, Settings
from logreg_app.settings.selection import choices_for, file_format
from logreg_app.settings.version_1.migration import BY_POSITION
from tests.lessons.context import Stage
from tests.settings.strategies import any_settings
from tests.tables import as_csv, awkward, clinic

PAGE = "https://example.org/logistic-regression/regularization"
STORED = json.loads((Path(__file__).parent / "fixtures" / "links-v1.json").read_bytes())


def opened(url):
    return links.read(dict(parse_qsl(urlsplit(url).query)))


def stage_of(link):
    table = link.csv and read_table(link.csv, file_format(link.settings))
    return Stage(link.settings, table)


@given(any_settings())
def test_settings_come_back_from_their_link(settings):
    assert opened(links.url(PAGE, links.write(settings))) == links.Link(settings, None, ())


@pytest.mark.parametrize("stored", STORED, ids=lambda stored: stored["about"])
def test_a_stored_version_1_link_opens_whole(stored):
    link = opened(stored["link"])
    assert link.ignored == ()
    now = json.loads(json.dumps(vars(link.settings)))
    plain = {name: stored["settings"][name] for name in stored["settings"].keys() - BY_POSITION}
    assert plain.items() <= now.items()
    if "cost" in stored:  # which also holds the synthetic sets and the guesses in place
        assert stage_of(link).scored.cost == pytest.approx(stored["cost"], rel=1e-7)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("steps", "10001"),
        ("size", "1e9"),
        ("degree", "2.5"),
        ("alpha", "nan"),
        ("lam", "-1"),
        ("data", "Two clouds"),
        ("theta", "0_inf"),
        ("edits", "~".join(["1_1_1"] * 101)),
        ("table", "not base64!"),
        ("colour", "red"),
        ("v", "3"),
    ],
)
def test_a_bad_value_is_named_and_the_rest_applies(name, text):
    link = links.read({"seed": "7", name: text, "utm_source": "mail"})
    assert link == links.Link(replace(DEFAULTS, seed=7), None, (name,))


@given(
    st.sampled_from([*VALUE_TYPES, "table"]),
    st.text("0123456789.-_~enaif", max_size=12) | st.text(),
)
def test_any_text_is_read_or_ignored(name, text):
    link = links.read({name: text})
    assert link.ignored == () or link.settings == DEFAULTS
    assert links.read(links.write(link.settings)).settings == link.settings


def test_a_table_that_swells_is_refused():
    bomb = urlsafe_b64encode(zlib.compress(b"0,1\n" * 1_000_000, 9)).decode()
    assert len(bomb) < links.MAX_LINK_LENGTH
    assert links.read({"table": bomb}).ignored == ("table",)


def carried(content, **chosen):
    table, settings = read_table(content), Settings(data="upload", **chosen)
    link = opened(
        links.url(PAGE, links.with_table(settings, prepare(table, choices_for(table, settings))))
    )
    before, after = Stage(settings, table), stage_of(link)
    assert after.design.recipe == before.design.recipe
    assert after.training.best.theta.tolist() == before.training.best.theta.tolist()
    return link.csv


def test_only_the_columns_in_use_travel():
    columns = clinic()
    columns["ward"][5] = ""
    csv = carried(
        as_csv(columns, ";"),
        features=("dose", "ward"),
        references=(("ward", "North"),),
        missing="fill",
    )
    assert read_table(csv).names == ("dose", "ward", "ill")
    carried(as_csv(awkward(60)))


@pytest.mark.parametrize("name", ["ex2data1.txt", "ex2data2.txt"])
def test_the_course_files_fit_in_a_link(reference, name):
    assert carried((reference / name).read_bytes())


@pytest.mark.parametrize("rows", [3000, 60_000])
def test_a_table_too_large_for_a_link_is_refused(rows):
    with pytest.raises(DataError, match="separately"):
        carried(as_csv(clinic(rows)))
