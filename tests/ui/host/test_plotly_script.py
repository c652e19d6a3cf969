import gzip
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from plotly.offline import get_plotlyjs

from logreg_app.ui.host import plotly_script
from tests.browser.driver import serve


@pytest.fixture(scope="module")
def fetch():
    def get(path, encoding):
        request = Request(f"{server.url}/base/{path}", headers={"accept-encoding": encoding})
        with build_opener(ProxyHandler({})).open(request) as response:
            is_packed = response.headers["content-encoding"] == "gzip"
            return gzip.decompress(response.read()) if is_packed else response.read()

    with serve("--server.baseUrlPath=base") as server:
        yield get


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_a_fresh_server_offers_plotly_with_every_page(fetch, encoding):
    for page in "", "cost?v=2&lam=0.5":
        assert fetch(page, encoding).count(plotly_script.TAG + b"</head>") == 1
    assert fetch(plotly_script.URL, encoding).decode().endswith(get_plotlyjs())
