"""Serve plotly.js from the installed package, and have a browser load it along with the page.

Left to Streamlit, it would be asked for only once the page was drawn, and be compressed anew for
each visitor.
"""

import gzip
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

URL = f"plotly-{distribution('plotly').version}.min.js"
TAG = f'<script async id="plotly" src="{URL}"></script>'.encode()
# Chrome then compiles it on another thread as it arrives, instead of while the page waits.
COMPILE_EARLY = b"//# allFunctionsCalledOnLoad\n"


@cache
def compressed() -> bytes:
    file = distribution("plotly").locate_file("plotly/package_data/plotly.min.js")
    return gzip.compress(COMPILE_EARLY + Path(str(file)).read_bytes(), 6)


def serve(app: ASGIApp) -> ASGIApp:
    async def handle(scope: Scope, receive: Receive, send: Send) -> None:
        name = scope.get("path", "").rpartition("/")[2]
        if scope.get("method") == "GET" and name == URL:
            return await _script(Headers(scope=scope))(scope, receive, send)
        if scope.get("method") == "GET" and "." not in name:  # a page, and not a file
            del MutableHeaders(scope=scope)["accept-encoding"]
            send = _adding_tag(send)
        await app(scope, receive, send)

    return handle


def _script(asked: Headers) -> Response:
    headers = {"cache-control": "public, immutable, max-age=31536000", "vary": "accept-encoding"}
    if "gzip" not in asked.get("accept-encoding", ""):
        return Response(gzip.decompress(compressed()), 200, headers, "text/javascript")
    return Response(compressed(), 200, headers | {"content-encoding": "gzip"}, "text/javascript")


def _adding_tag(send: Send) -> Send:
    is_page = False

    async def send_changed(message: Message) -> None:
        nonlocal is_page
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            if is_page := headers.get("content-type", "").startswith("text/html"):
                del headers["content-length"], headers["etag"], headers["last-modified"]
        elif is_page:
            message["body"] = message["body"].replace(b"</head>", TAG + b"</head>")
        await send(message)

    return send_changed
