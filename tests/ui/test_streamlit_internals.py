import pkgutil
import re
import subprocess
import sys

import pytest

from logreg_app.ui import streamlit_internals
from tests.test_imports import ROOT, SOURCES, imports

PUBLIC = (
    "streamlit.components.v1.",
    "streamlit.delta_generator.DeltaGenerator",
    "streamlit.errors.",
    "streamlit.web.cli",  # the `streamlit` command itself
    "starlette.datastructures.",
    "starlette.middleware.",
    "starlette.responses.",
    "starlette.types.",
)


@pytest.mark.parametrize(("function", "name"), streamlit_internals.HOOKS)
@pytest.mark.parametrize("change", ["removed", "rewritten"])
def test_a_changed_hook_is_named(monkeypatch, function, name, change):
    owner, _, method = function.rpartition(".")
    replacement = None if change == "removed" else lambda self: None
    monkeypatch.setattr(pkgutil.resolve_name(owner), method, replacement)
    with pytest.raises(RuntimeError, match=re.escape(function)):
        streamlit_internals.check_hooks()


def test_the_app_does_not_start_if_uploads_could_reach_the_disk():
    script = "import starlette.formparsers as f; del f.MultiPartParser.on_headers_finished; "
    command = [sys.executable, "-c", script + "import streamlit_app"]
    started = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert started.returncode
    assert "spool_max_size" in started.stderr


def test_no_other_module_uses_a_private_part():
    def is_private(name):
        inside = name.startswith(("streamlit.", "starlette.", "uvicorn"))
        return inside and not name.startswith(PUBLIC)

    users = {
        module
        for module, path in SOURCES.items()
        if any(map(is_private, imports(module)))
        or re.search(r"\bst\.(_|runtime|config)|gc\.get_objects", path.read_text("utf-8"))
    }
    assert users == {streamlit_internals.__name__}
