"""The app behind nginx, set up as docs/hosting.md says, and what a server keeps of an upload."""

import re
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from benchmarks.files import table
from logreg_app.settings import links
from tests.browser.driver import ROOT, free_port, serve, wait_for_port
from tests.browser.test_course import MENU
from tests.browser.test_uploads import every_tab
from tests.ui.app import PAGES

MANUAL = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
SITE, REPLICAS = re.findall(r"```nginx\n(.*?)```", MANUAL, re.S)
FILE = ("large.csv", table(60_000, 8))  # 3 MB: past the size at which servers like to use the disk
BUFFERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def nginx(site, folder):
    """Yields the app's URL. The folders for buffers are gone, so any use of the disk fails."""
    port, buffers = free_port(), folder / "buffers"
    buffers.mkdir()
    paths = "".join(f"{name}_temp_path {buffers}/{name};" for name in BUFFERS)
    site = site.replace("listen 80;", f"listen 127.0.0.1:{port};")
    (folder / "nginx.conf").write_text(
        f"daemon off; pid {folder}/pid; error_log {folder}/error.log; events {{}} "
        f"http {{ access_log {folder}/access.log; {paths} {site} }}"
    )
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    with subprocess.Popen([program, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            wait_for_port(port, process)
            while not (folder / "pid").exists():
                time.sleep(0.05)
            shutil.rmtree(buffers)
            yield f"http://127.0.0.1:{port}/logreg"
        finally:
            process.terminate()


@pytest.mark.parametrize("replicas", [1, 2])
def test_upload_and_download_through_nginx(visit, tmp_path, replicas):
    site = SITE if replicas == 1 else REPLICAS + SITE.partition("}")[2]
    with ExitStack() as stack:
        for number in range(replicas):
            app = stack.enter_context(serve("--server.baseUrlPath=logreg"))
            site = site.replace(f":{8501 + number};", f":{app.port};")
        url = stack.enter_context(nginx(site, tmp_path))
        analyst = visit("data", base=url).upload(FILE)
        assert "60,000 read, 60,000 used" in analyst.text
        assert "Converged" in analyst.go("Gradient").text
        analyst.go("Predict").click("A whole file", "tab").upload(FILE)
        assert (
            analyst.download("Download 60,000 rows", tmp_path).read_bytes().count(b"\n") == 60_001
        )

        scripts = analyst.page.evaluate(
            """() => performance.getEntriesByType("resource")
                .filter((entry) => entry.name.endsWith(".js") && entry.decodedBodySize > 1e5)
                .map((entry) => entry.encodedBodySize / entry.decodedBodySize)"""
        )
        assert max(scripts) < 0.6


def longest_link(page_url):
    """A link with a table of 60 rows, filled up by a parameter that the app passes over."""
    link = f"{page_url}?v=2&table={links.pack(table(60, 2))}&utm_source="
    return link.ljust(links.MAX_LINK_LENGTH, "x")


def test_the_longest_link_opens_every_page_through_nginx(visit, tmp_path):
    with (
        serve("--server.baseUrlPath=logreg") as app,
        nginx(SITE.replace(":8501;", f":{app.port};"), tmp_path) as url,
    ):
        reader = visit(base=url)
        # With no slash, and with one too many, the server redirects.
        for path in ["", "/", "/data/", *(f"/{page}" for page in PAGES[1:])]:
            reader.open(longest_link(url + path))
            assert "link.csv" in reader.page.get_by_test_id("stSidebar").inner_text(), path


@pytest.mark.parametrize("removed", ["", "error_log /dev/null;", "access_log off;"])
def test_a_link_that_fails_is_in_no_log(tmp_path, removed):
    """Each of the two lines is needed."""
    site = SITE.replace(":8501;", f":{free_port()};").replace(removed, "")
    with nginx(site, tmp_path) as url, closing(HTTPConnection(urlsplit(url).netloc)) as connection:
        connection.request("GET", longest_link("/logreg"))
        assert connection.getresponse().status == 502
    assert any("table=" in log.read_text() for log in tmp_path.glob("*.log")) == bool(removed)


def test_an_upload_works_in_a_course_page_on_another_site(visit, tmp_path):
    options = re.findall(r"--server\.xsrf\S+", MANUAL)
    frame = re.search(r"<iframe .*</iframe>", MANUAL)[0]
    with serve(*options) as app:
        student = visit(base=app.url)
        address = re.sub(r"https://[^?]*", f"http://localhost:{app.port}/data", frame)
        student.page.set_content(address)  # localhost and 127.0.0.1 are different sites
        embedded = student.page.frame_locator("iframe")
        file = {"name": FILE[0], "mimeType": "text/csv", "buffer": FILE[1]}
        embedded.locator("input[type=file]").set_input_files(file)
        embedded.get_by_text("60,000 read").wait_for()
        assert {urlsplit(url).port for url in student.foreign_requests} == {app.port}
        student.foreign_requests.clear()


def test_a_fault_shows_no_traceback_even_where_the_host_asks_for_one(browser):
    broken = "from logreg_app import cli; from logreg_app.ui import sidebar; del sidebar.draw; "
    command = [sys.executable, "-c", broken + "cli.main()"]
    with serve("--client.showErrorDetails=full", command=command, cwd=ROOT) as app:
        page = browser.new_page()
        page.goto(app.url)
        shown = page.get_by_test_id("stException").inner_text()
        page.close()
    assert "encountered an error" in shown
    assert "shell.py" not in shown


def test_an_upload_never_reaches_the_disk_and_is_freed_once_replaced_or_left(visit, tmp_path):
    report = tmp_path / "report"
    watched = [sys.executable, "-B", "-m", "tests.browser.watched_server", str(report)]

    def says(line):
        """Whether the server's report comes to be this line within 20 seconds."""
        return any(time.sleep(0.2) or report.read_text() == line for _ in range(100))

    with serve("--server.disconnectedSessionTTL=5", command=watched, cwd=ROOT) as server:
        analyst = visit("data", base=server.url).upload(FILE)
        for page in MENU:
            for _ in every_tab(analyst.go(page)):
                assert analyst.main.get_by_test_id("stAlertContentError").count() == 0
        assert says("tables held: [60000], written: []"), report.read_text()
        analyst.go("Data").upload(("next.csv", table(2000, 2))).go("Gradient")
        assert says("tables held: [2000], written: []"), report.read_text()
        analyst.page.goto("about:blank")
        assert says("tables held: [], written: []"), report.read_text()
