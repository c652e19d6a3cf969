"""Public data files with R's answers. They have no known licence, so they live elsewhere."""

import json
import os
from pathlib import Path

_folder = os.environ.get("LOGREG_REFERENCE_DIR")
REFERENCE_DIR = Path(_folder).resolve() if _folder else None


def _cases(file):
    cases = json.loads((REFERENCE_DIR / file).read_bytes()) if REFERENCE_DIR else []
    return {case["name"]: case for case in cases}


CASES, MODELLING = _cases("cases.json"), _cases("modelling.json")
