"""Small files for the tests of modelling."""

import csv
import io

import numpy as np

AWKWARD = (
    "intercept",
    'it\'s "quoted" \\ {x}',
    "![x](http://127.0.0.1:9/x.png)",
    "50% a_b %{x}",
    "=1+1",
    '"""); print("ran") #',
    "年龄",
)


def as_csv(columns, separator=","):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(zip(*columns.values(), strict=True))
    return text.getvalue().encode()


def clinic(rows=300, seed=0):
    """Columns as lists: two numbers, a category with three levels, and an outcome."""
    random = np.random.default_rng(seed)
    age = random.integers(20, 80, rows)
    dose = random.normal(size=rows).round(3)
    ward = random.choice(["East", "North", "West"], rows, p=[0.3, 0.5, 0.2])
    z = 0.05 * (age - 50) - dose + (ward == "West")
    ill = np.where(random.random(rows) < 1 / (1 + np.exp(-z)), "yes", "no")
    return {"age": age.tolist(), "dose": dose.tolist(), "ward": ward.tolist(), "ill": ill.tolist()}


def wider_clinic(rows=300, seed=0):
    """With a positive number and a 0/1 column besides, on which the outcome does not depend."""
    random = np.random.default_rng(seed + 1000)
    weight, smokes = random.normal(75, 10, rows).round(1), random.integers(0, 2, rows)
    return {"weight": weight.tolist(), "smokes": smokes.tolist()} | clinic(rows, seed)


def with_a_pure_level(columns):
    columns["ward"][:4], columns["ill"][:4] = ["Zeta"] * 4, ["yes"] * 4
    return columns


def awkward(rows=200):
    random = np.random.default_rng(1)
    columns = {name: random.normal(size=rows).round(3).tolist() for name in AWKWARD}
    columns["<a href=x>"] = random.choice(["<b>a</b>", "@b", "c`d"], rows).tolist()
    return columns | {"y": random.integers(0, 2, rows).tolist()}


def newton(X, y):
    """The textbook's fit and standard errors, as an answer that shares no code with ours."""
    A = np.column_stack([np.ones(len(y)), X])
    theta = np.zeros(A.shape[1])
    for _ in range(30):
        h = 1 / (1 + np.exp(-A @ theta))
        information = A.T @ (A * (h * (1 - h))[:, None])
        theta += np.linalg.solve(information, A.T @ (y - h))
    return theta, np.linalg.inv(information)


def clinic_terms(columns):
    ward = np.array(columns["ward"])
    X = np.column_stack([columns["age"], columns["dose"], ward == "North", ward == "West"])
    return X, (np.array(columns["ill"]) == "yes").astype(float)
