"""What must be seen to before a request reaches Streamlit."""

import asyncio
from uuid import uuid4

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from logreg_app import limits
from logreg_app.ui import streamlit_internals
from logreg_app.ui.host import memory, sessions

GOODBYE_CODES = 1000, 1001  # a websocket's "normal closure" and "going away"
TURNED_AWAY = "application/x-server-full"
EMPTY_FILE = (
    '--end\r\nContent-Disposition: form-data; name="file"; filename="file"\r\n'
    f"Content-Type: {TURNED_AWAY}\r\n\r\n\r\n--end--\r\n"
).encode()


def watch_websockets(app: ASGIApp) -> ASGIApp:
    """Name each connection, and note whether it is ended on purpose or merely drops."""

    async def handle(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            return await app(scope, receive, send)
        streamlit_internals.send_without_delay(send)
        name = MutableHeaders(scope=scope)[sessions.CONNECTION_HEADER] = uuid4().hex

        async def listen() -> Message:
            message = await receive()
            if message.get("code") in GOODBYE_CODES:
                sessions.goodbyes.append(name)
            return message

        await app(scope, listen, send)

    return handle


def admit_uploads(app: ASGIApp) -> ASGIApp:
    """Throw away, as it arrives, a file that there is no room to hold.

    An empty file of the type TURNED_AWAY goes on in its place, so that the page can say why. An
    HTTP error would show the visitor only its number.
    """

    async def handle(scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "PUT":
            return await app(scope, receive, send)
        headers = MutableHeaders(scope=scope)
        size = int(headers.get("content-length", memory.upload_limit() * memory.MB))
        if size > st.get_option("server.maxUploadSize") * memory.MB:
            return await app(scope, receive, send)  # which refuses it unread
        with memory.reserving(upload=True):
            try:
                await asyncio.to_thread(limits.need_memory, 2 * size)  # it is copied once
            except memory.ServerFull:
                while (await receive()).get("more_body"):
                    pass
                headers["content-type"] = "multipart/form-data; boundary=end"
                receive = _empty_file
            await app(scope, receive, send)

    return handle


async def _empty_file() -> Message:
    return {"type": "http.request", "body": EMPTY_FILE}
