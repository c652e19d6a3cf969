"""The lesson pages' own LessonContext, in a session with no browser."""

from dataclasses import replace

import streamlit as st

from logreg_app.lessons.descent.diagnosis import diagnose
from logreg_app.reader.table import DETECT
from logreg_app.settings.workspace import Workspace
from logreg_app.ui import state
from logreg_app.ui.files.upload import Upload
from logreg_app.ui.lessons import descent
from logreg_app.ui.lessons.shared.context import LessonContext


class Stage(LessonContext):
    def __init__(self, settings, table=None):
        st.session_state.clear()
        state.keep(Workspace(replace(settings, file=None)))  # so that any table will do
        if table is not None:
            st.session_state["upload"] = Upload("table.csv", b"", DETECT, table)
        super().__init__()
        self.table, self.scored = self.design.table, self.score(self.theta)

    def then(self, **changes):
        keeps_table = self.settings.data == "upload"
        return Stage(self.settings.changed(**changes), self.table if keeps_table else None)

    def descend(self):
        return descent.run(self, self.settings)

    def diagnose(self):
        return diagnose(self.training.objective, self.training.minimum, self.descend())
