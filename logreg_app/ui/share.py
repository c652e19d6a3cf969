"""Links: open one, keep the address bar up to date, and offer one to copy."""

import streamlit as st

from logreg_app.errors import DataError
from logreg_app.settings import links
from logreg_app.settings.fields import Scope
from logreg_app.settings.schema import Settings
from logreg_app.settings.sections.source import UPLOAD
from logreg_app.settings.workspace import Workspace
from logreg_app.text import Message, language, tr
from logreg_app.ui import clipboard, controls, pipeline, state
from logreg_app.ui.files import upload
from logreg_app.ui.host import memory
from logreg_app.ui.predict import scorer
from logreg_app.ui.work.panel import section


def open_link() -> None:
    """Start a new session from its address."""
    if "workspace" in st.session_state:
        return
    link = links.read(st.query_params.to_dict())
    opened = Workspace(link.settings, link.shelf)
    state.keep(opened)
    if link.ignored:
        state.notify(
            Message(
                "These parts of the link are unknown or out of range, and were left out: "
                "{names}. The rest applies.",
                names=[name[:40] for name in link.ignored],
            )
        )
    if link.csv is not None:
        try:
            with memory.reserving(upload=True):
                upload.load("link.csv", link.csv)
        except memory.ServerFull as error:
            state.notify(error.message)
        if link.settings.data != UPLOAD:  # the table waits in the list of data sets
            state.keep(opened)
        # The table was in this address already, so it may stay there and survive a reload.
        st.session_state["linked table"] = link.csv, st.query_params["table"]


def update_address() -> None:
    """Put the settings in the address bar, so that a reload keeps them."""
    workspace, table = state.workspace(), {}
    csv, packed = st.session_state.get("linked table", (None, None))
    if (file := upload.loaded()) and file.content is csv:
        table = {"v": links.VERSION, "data": workspace.settings.data, "table": packed}
    for written in links.address(workspace), links.write(workspace.settings):
        if links.fits(_page_url(), parameters := written | table):
            if parameters != st.query_params.to_dict():
                st.query_params.from_dict(parameters)
            return


def button() -> None:
    if popover := controls.popover(tr("Share"), "share", icon=":material/link:"):
        with popover, st.container(width=440), section():
            _panel()


def is_open() -> bool:
    return bool(st.session_state.get("share"))


def _panel() -> None:
    shared = state.settings().of(Scope.data_set, Scope.page)
    settings = Settings(**shared, language=language.get())
    file = upload.loaded() if settings.data == UPLOAD else None
    top = st.container()  # the window's foot may cut off the rest
    if file:
        st.markdown(tr("This link opens this page with the same settings."))
    else:
        st.markdown(tr("This link opens this page with the same data and settings."))
    # Consent is to one table: a new file starts unticked.
    include = file and st.checkbox(tr("Include my data"), key=f"include-{file.table.digest}")
    if include:
        st.caption(
            tr(
                "Anyone who has the link can read the columns in use. The app does not store "
                "them, but a browser's history or a server's log may."
            )
        )
    elif file:
        st.caption(
            tr(
                "Your file is not in the link, so its reader is asked for it. If you include it, "
                "anyone who has the link can read it."
            )
        )
    if scorer.loaded_in_use():
        st.caption(tr("The saved model that you loaded is not in the link."))
    if file and (settings.case_numbers or settings.values):
        st.caption(tr("The link holds the numbers that you typed, and your answers about cells."))
    try:
        parameters = links.write(settings)
        if include:
            parameters = links.with_table(settings, pipeline.design())
        link = links.url(_page_url(), parameters)
    except DataError as error:
        top.warning(error.message.markdown())
        return
    with top.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.code(link, language=None)
        clipboard.button("copy-link", tr("Copy link"), link)


def _page_url() -> str:
    return st.context.url or ""
