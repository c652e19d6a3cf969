"""Imports point one way, towards logreg. Every module of the source is held to that."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# A module may import from its own layer and from those before it.
LAYERS = [
    "logreg",
    "logreg_app.text",
    "logreg_app.errors",
    "logreg_app.limits",
    "logreg_app.reader",
    "logreg_app.design",
    "logreg_app.scoring",
    "logreg_app.analysis",
    "logreg_app.charts.theme",
    "logreg_app.charts.results",
    "logreg_app.report",
    "logreg_app.analysis.result",  # an Analysis offers its report
    "logreg_app.analysis.analyze",
    "logreg_app.datasets",
    "logreg_app.settings",
    "logreg_app.lessons",
    "logreg_app.charts",
    "logreg_app",
    "logreg_app.ui",
    "streamlit",
    "logreg_app.cli",
    "pages",
    "streamlit_app",
]
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for pattern in ("logreg/**/*.py", "logreg_app/**/*.py", "pages/*.py", "streamlit_app.py")
    for path in sorted(ROOT.glob(pattern))
}


def imports(module):
    found = set()
    for node in ast.walk(ast.parse(SOURCES[module].read_bytes())):
        if isinstance(node, ast.ImportFrom):
            assert not node.level, "a relative import would escape this test"
            found |= {f"{node.module}.{alias.name}" for alias in node.names}
        elif isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
    return found


def layer(name):
    """The position of the narrowest layer that holds a name. Other libraries come first."""
    holders = [layer for layer in LAYERS if f"{name}.".startswith(f"{layer}.")]
    narrowest = max(holders, key=len, default="logreg")
    return LAYERS.index("logreg_app.ui" if narrowest == "streamlit" else narrowest)


@pytest.mark.parametrize("module", SOURCES)
def test_imports_point_towards_logreg(module):
    assert module == "logreg_app" or LAYERS[layer(module)] != "logreg_app", "add it to LAYERS"
    assert not [name for name in imports(module) if layer(name) > layer(module)]


def test_only_the_verdict_on_a_descent_needs_more_than_the_course():
    course = [name for name in SOURCES if SOURCES[name].parent == ROOT / "logreg"]
    deeper = ("logreg.solver", "logreg.stats")
    needing = {name for name in course if any(i.startswith(deeper) for i in imports(name))}
    assert needing == {"logreg", "logreg.convergence"}


def run(script):
    return subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()


def test_logreg_loads_no_third_party_package_but_numpy():
    modules = [name for name in SOURCES if name.partition(".")[0] == "logreg"]
    script = f"""
import sys
before = set(sys.modules)
import {", ".join(modules)}
new = [name for name in set(sys.modules) - before if getattr(sys.modules[name], "__spec__", 0)]
print(*sorted({{name.partition(".")[0] for name in new}} - sys.stdlib_module_names))
"""
    assert run(script) == ["logreg", "numpy"]
