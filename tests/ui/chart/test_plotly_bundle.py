import re
from pathlib import Path

import pytest
from plotly.offline import get_plotlyjs

from logreg_app import charts
from logreg_app.ui.host.scripts import SOURCES

SOLID = {"scatter3d", "surface"}


def kinds_in(script):
    return set(re.findall(r'moduleType:"trace",name:"(\w+)"', script))


def test_every_kind_of_chart_that_is_drawn_is_in_its_bundle():
    """Plotly would draw a missing kind as a scatter chart, without a word."""
    source = "".join(path.read_text("utf-8") for path in Path(charts.__path__[0]).rglob("*.py"))
    drawn = set(re.findall(r'(?:"type": |type=)"(\w+)"', source)) & kinds_in(get_plotlyjs())
    assert drawn > SOLID
    assert drawn - SOLID <= kinds_in(SOURCES["plotly.js"].decode())
    assert drawn <= kinds_in(SOURCES["plotly-3d.js"].decode())


@pytest.mark.parametrize(("name", "share"), [("plotly.js", 0.3), ("plotly-3d.js", 0.55)])
def test_a_bundle_is_a_part_of_plotly_unchanged_with_its_licences(name, share):
    whole, bundle = get_plotlyjs(), SOURCES[name].decode()
    is_a_part = bundle[bundle.index("*/") + 2 : bundle.rindex(".register([") - 10] in whole
    has_licences = whole[whole.rindex("/*! Bundled license") : whole.rindex("*/")] in bundle
    assert (is_a_part, has_licences) == (True, True)
    assert "Plotly, Inc." in bundle[:200]
    assert len(bundle) < share * len(whole)
