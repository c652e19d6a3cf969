import gzip
import re
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from logreg_app.ui.host import scripts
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
def test_a_fresh_server_has_every_script_that_its_pages_ask_for(fetch, encoding):
    for page in "", "cost?v=2&lam=0.5":
        assert fetch(page, encoding).count(scripts.tags() + b"</head>") == 1
    urls = re.findall(r'"\./(.*?)"', scripts.tags().decode())
    assert [url for url in urls if "BidiComponent" in url]
    for url in urls:
        assert b"export" in fetch(url, encoding)
    for name, source in scripts.SOURCES.items():
        assert fetch(f"{scripts.FOLDER}/{name}", encoding) == source
