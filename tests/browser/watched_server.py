"""The app, with a thread that reports on it: python -m tests.browser.watched_server REPORT"""

import os
import sys
import time
from pathlib import Path
from threading import Thread
from weakref import ref

from logreg_app import cli
from logreg_app.reader.table import Table

report, written, tables = Path(sys.argv.pop(1)), [], []


def note_writes(event, details):
    if event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR):
        path = str(details[0])
        if path not in (str(report), os.devnull):
            written.append(path)


def new_table(cls, *_, **__):
    table = object.__new__(cls)
    tables.append(ref(table))
    return table


def rows_held():
    """The sizes of the tables in memory, other than the built-in ones."""
    return sorted(rows for rows in {getattr(find(), "rows", 0) for find in tables} if rows > 1000)


def keep_reporting():
    while True:
        report.write_text(f"tables held: {rows_held()}, written: {written}")
        time.sleep(0.5)


Table.__new__ = new_table
sys.addaudithook(note_writes)
Thread(target=keep_reporting, daemon=True).start()
cli.main()
