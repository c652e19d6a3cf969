"""A lesson's controls rerun only the lesson, and all around it stays true."""

from base64 import b64decode
from urllib.parse import parse_qs, urlsplit


def query(url):
    return {name: values[0] for name, values in parse_qs(urlsplit(url).query).items()}


def test_a_slider_keeps_the_language_and_the_address_and_sends_no_menu(visit):
    student = visit("hypothesis?hypothesis_tab=sigmoid", locale="zh-CN")
    messages = []
    session = student.page.context.new_cdp_session(student.page)
    session.on("Network.webSocketFrameReceived", messages.append)
    session.send("Network.enable")
    student.nudge("hours-zh")
    assert query(student.page.url)["hours"] == "7.5"
    assert "练习" in student.text
    assert "Exercises" not in student.text
    sent = b"".join(b64decode(message["response"]["payloadData"]) for message in messages)
    assert b"hours-zh" in sent
    assert b"language-zh" not in sent


def test_the_sidebar_and_the_link_follow_the_lesson(visit):
    student = visit("regularization")
    sidebar = student.page.get_by_test_id("stSidebar")
    student.nudge("degree")
    assert "Model: degree 2" in sidebar.inner_text()
    student.click("Share").page.keyboard.press("Escape")
    student.settle().toggle("standardise").click("Share")
    link = student.page.get_by_test_id("stPopoverBody").locator("code").inner_text()
    assert query(link).items() >= {"degree": "2", "standardise": "0"}.items()


def test_the_menu_counts_an_exercise_at_once(visit):
    student = visit("hypothesis?hypothesis_tab=exercises")
    student.main.get_by_test_id("stRadio").first.locator("label").last.click()
    student.settle().click("Run it")
    sidebar = student.page.get_by_test_id("stSidebar")
    assert "1/" in sidebar.get_by_role("link", name="Hypothesis").inner_text()
    assert "Leave the experiment" in sidebar.inner_text()
    student.click("Back to the exercises")
    assert "Leave the experiment" not in sidebar.inner_text()
