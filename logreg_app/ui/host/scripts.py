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


@cache
def compressed() -> dict[str, bytes]:
    return {f"{FOLDER}/{name}": gzip.compress(source, 6) for name, source in SOURCES.items()}


@cache
def tags() -> bytes:
    fetched = [url for url in compressed() if not url.endswith(("-3d.js", "loader.js"))]
    run = [f"{FOLDER}/chart.js", streamlit_internals.script_of("BidiComponent")]
    return "".join(
        [f'<link rel="modulepreload" fetchpriority="low" href="./{url}">' for url in fetched]
        + [f'<script type="module" async src="./{url}"></script>' for url in run]
    ).encode()


def serve(app: ASGIApp) -> ASGIApp:
    async def handle(scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "GET":
            *_, folder, name = f"/{scope['path']}".split("/")
            if packed := compressed().get(f"{folder}/{name}"):
                return await _script(packed, Headers(scope=scope))(scope, receive, send)
            if "." not in name:  # a page, and not a file
                del MutableHeaders(scope=scope)["accept-encoding"]
                send = _adding_tags(send)
        await app(scope, receive, send)

    return handle


def _script(packed: bytes, asked: Headers) -> Response:
    headers = {"cache-control": "public, immutable, max-age=31536000", "vary": "accept-encoding"}
    if "gzip" not in asked.get("accept-encoding", ""):
        return Response(gzip.decompress(packed), 200, headers, "text/javascript")
    return Response(packed, 200, headers | {"content-encoding": "gzip"}, "text/javascript")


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
