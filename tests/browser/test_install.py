"""The installed command, in a new environment and an empty folder. Needs the package index."""

import json
import os
import shutil
import subprocess
import sys
import venv

import pytest

from tests.browser.driver import ROOT, free_port, serve, wait_for_port
from tests.browser.test_course import MENU


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(_):
    return f"git+{ROOT.as_uri()}"  # the last commit


@pytest.mark.parametrize("source", [wheel, git_url])
def test_every_page_draws_from_an_installed_copy(visit, tmp_path, monkeypatch, source):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    environment, empty = tmp_path / "environment", tmp_path / "empty"
    empty.mkdir()
    venv.create(environment)
    pip = [sys.executable, "-m", "pip", "--python", environment / "bin/python"]
    subprocess.run([*pip, "install", "--quiet", "--no-compile", source(tmp_path)], check=True)
    assert not list(environment.glob("lib/*/site-packages/pages"))

    with serve(command=[environment / "bin/logreg-explorer"], cwd=empty) as server:
        student = visit("gradient?data=penguins", base=server.url)
        for page in MENU:
            student.go(page)
            assert student.main.get_by_test_id("stAlertContentError").count() == 0
            assert student.main.locator(".main-svg, .katex, .stMetric").count(), page
        assert student.page.get_by_role("button", name="Deploy").count() == 0
        assert "预测" in student.click("中文", "radio").text
    assert not list(empty.iterdir())


def test_the_steps_of_the_dockerfile(visit, tmp_path):
    """With no Docker: a new environment stands for the image, and the server keeps to loopback."""
    image, source, port = tmp_path / "image", tmp_path / "source", free_port()
    venv.create(image, with_pip=True)
    variables = os.environ | {"PATH": f"{image}/bin:{os.defpath}", "PYTHONPATH": ""}
    steps = [line.split(" ", 1) for line in (ROOT / "Dockerfile").read_text().splitlines()]
    for step, arguments in steps:
        if step == "COPY":
            *names, target = arguments.split()
            (source / target).mkdir(parents=True, exist_ok=True)
            for name in names:
                if (ROOT / name).is_dir():
                    shutil.copytree(ROOT / name, source / target, dirs_exist_ok=True)
                else:
                    shutil.copy(ROOT / name, source / target)
        elif step == "RUN":
            subprocess.run(arguments, shell=True, check=True, cwd=source, env=variables)
        elif step == "ENV":
            variables |= dict(pair.split("=") for pair in arguments.split())
    assert int(dict(steps)["USER"]) > 0
    assert variables["STREAMLIT_SERVER_ADDRESS"] == "0.0.0.0"

    variables |= {"PORT": str(port), "STREAMLIT_SERVER_ADDRESS": "127.0.0.1"}
    variables["HOME"] = "/nonexistent"  # as it is for that user
    with subprocess.Popen(json.loads(dict(steps)["CMD"]), cwd=source, env=variables) as process:
        try:
            wait_for_port(port, process)
            assert "Converged" in visit("gradient", base=f"http://127.0.0.1:{port}").text
        finally:
            process.terminate()
