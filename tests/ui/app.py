"""The app under Streamlit's AppTest, with the charts that each run drew."""

import json
import zlib
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import streamlit as st
from streamlit.testing.v1 import AppTest

from logreg_app.settings import links
from logreg_app.settings.schema import VALUE_TYPES, Settings
from logreg_app.ui import menu

ROOT = Path(__file__).parents[2]
PAGES = list(menu.pages())
# Each page with the settings that open each of its tabs.
SCREENS = [
    (page, {f"{page}_tab": tab} if tab else {})
    for page in PAGES
    for tab in getattr(VALUE_TYPES.get(f"{page}_tab"), "by_id", [None])
]
SCREEN_IDS = ["-".join([page, *tab.values()]) for page, tab in SCREENS]

mounted, copies, followers = {}, {}, []


def record_chart(key, data, **_):
    mounted[key.removeprefix("chart-")] = json.loads(data)["figures"]


def record_follower(data, **_):
    followers[:] = [json.loads(zlib.decompress(data))]


def record_copy(key, data, **_):
    copies[key] = data


class App:
    def __init__(self, page="overview", query=None, **settings):
        self.test = AppTest.from_file(ROOT / "streamlit_app.py", default_timeout=120)
        self.test.query_params.update(query or links.write(Settings(**settings)))
        self.go(page)

    def __getattr__(self, name):
        return getattr(self.test, name)

    def run(self):
        mounted.clear()
        copies.clear()
        st.set_option("client.showErrorDetails", "full")
        self.test.run()
        self.charts, self.copies = dict(mounted), dict(copies)
        for error in self.test.exception:
            raise AssertionError("\n".join([error.message, *error.stack_trace]))
        return self

    def go(self, page, **changes):
        if changes:
            self.workspace = self.workspace.changed(**changes)
        self.test.switch_page(f"pages/{page}.py")
        return self.run()

    @classmethod
    def linked(cls, url):
        parts = urlsplit(url)
        return cls(parts.path.strip("/") or "predict", dict(parse_qsl(parts.query)))

    def reloaded(self, page):
        return App(page, dict(self.query_params))

    @property
    def workspace(self):
        return self.test.session_state["workspace"]

    @workspace.setter
    def workspace(self, new):
        self.test.session_state["workspace"] = new

    @property
    def settings(self):
        return self.workspace.settings

    @settings.setter
    def settings(self, new):
        self.workspace = replace(self.workspace, settings=new)

    def update(self, **changes):
        """Change settings as a control would."""
        self.workspace = self.workspace.changed(**changes)
        return self.run()

    @property
    def nodes(self):
        return [node for node in (*self.main, *self.sidebar) if getattr(node, "key", None)]

    def widget(self, key):
        return next(node for node in self.nodes if node.key == key)

    def set(self, key, value):
        self.widget(key).set_value(value)
        return self.run()

    def click(self, key):
        self.test.button(key).click()
        return self.run()

    def unfold(self, *keys):
        """Open expanders and popovers."""
        for key in keys:
            self.test.session_state[key] = True
        return self.run()

    def upload(self, content, name="data.csv"):
        self.test.file_uploader[0].set_value((name, content, "text/csv"))
        return self.run()

    def figure(self, label):
        return next(metric.value for metric in self.test.metric if metric.label == label)

    @property
    def text(self):
        kinds = ("markdown", "caption", "info", "success", "warning", "error", "latex")
        return " ".join(element.value for kind in kinds for element in getattr(self.test, kind))

    @property
    def table(self):
        return self.test.dataframe[0].value
