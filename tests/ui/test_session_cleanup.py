from logreg_app.ui.session_cleanup import WAITING_BYTES, overdue


def test_a_short_absence_is_forgiven_and_a_long_one_is_not():
    assert overdue({"a": 5, "b": 130}, {"a": 100, "b": 100}, grace=120) == ["b"]


def test_the_latest_leavers_crowd_out_the_earlier_ones():
    sizes = dict.fromkeys("abc", WAITING_BYTES * 10)
    assert overdue({"a": 9, "b": 1, "c": 5}, sizes, grace=120) == ["c", "a"]
