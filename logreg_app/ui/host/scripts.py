"""Serve the charts' JavaScript, and have a browser load it along with the page.

Left to Streamlit, each file would be asked for only once another had come and had been run.
"""

import gzip
from functools import cache
from hashlib import sha256
from pathlib import Path

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from logreg_app.ui import streamlit_internals
from logreg_app.ui.chart import plotly_bundle

FRONTEND = Path(__file__).parents[1] / "chart" / "frontend"
SOURCES = {
    "plotly.js": plotly_bundle.up_to("contour"),
    "plotly-3d.js": plotly_bundle.up_to("surface"),
    **{path.name: path.read_bytes() for path in sorted(FRONTEND.glob("*.js"))},
}
# The name changes with the files, so a browser may keep them for ever.
FOLDER = f"scripts-{sha256(b''.join(SOURCES.values())).hexdigest()[:8]}"
PRELOADED = [name for name in SOURCES if name not in ("plotly-3d.js", "loader.js")]


@cache
def compressed(name: str) -> bytes:
    return gzip.compress(SOURCES[name], 6)


@cache
def tags() -> bytes:
    fetch = '<link rel="modulepreload" fetchpriority="low" href="./{}/{}">'.format
    run = '<script type="module" async src="./{}"></script>'.format
    first = f"{FOLDER}/chart.js", streamlit_internals.script_of("BidiComponent")
    return "".join([*(fetch(FOLDER, name) for name in PRELOADED), *map(run, first)]).encode()


def serve(app: ASGIApp) -> ASGIApp:
    async def handle(scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "GET":
            *_, folder, name = f"/{scope['path']}".split("/")
            if folder == FOLDER and name in SOURCES:
                return await _script(name, Headers(scope=scope))(scope, receive, send)
            if "." not in name:  # a page, and not a file
                del MutableHeaders(scope=scope)["accept-encoding"]
                send = _adding_tags(send)
        await app(scope, receive, send)

    return handle


def _script(name: str, asked: Headers) -> Response:
    headers = {"cache-control": "public, immutable, max-age=31536000", "vary": "accept-encoding"}
    if "gzip" not in asked.get("accept-encoding", ""):
        return Response(SOURCES[name], 200, headers, "text/javascript")
    return Response(
        compressed(name), 200, headers | {"content-encoding": "gzip"}, "text/javascript"
    )


def _adding_tags(send: Send) -> Send:
    is_page = False

    async def send_changed(message: Message) -> None:
        nonlocal is_page
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            if is_page := headers.get("content-type", "").startswith("text/html"):
                del headers["content-length"], headers["etag"], headers["last-modified"]
        elif is_page:
            message["body"] = message["body"].replace(b"</head>", tags() + b"</head>")
        await send(message)

    return send_changed
