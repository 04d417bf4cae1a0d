"""What every model promises: its inputs, its errors, and its place in scikit-learn."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone, is_classifier, is_regressor
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lclib import (
    SVM,
    LinearClassifier,
    NearestNeighbors,
    Perceptron,
    PolynomialRegression,
    TwoLayerNet,
    datasets,
)

X, y = datasets.separable(60, margin=0.5)
X.flags.writeable = y.flags.writeable = False  # so any change to an input is an error
NAMES = np.array(["cat", "dog"])[y]


@pytest.fixture(
    params=[
        Perceptron(),
        SVM(),
        NearestNeighbors(),
        LinearClassifier(epochs=15),
        TwoLayerNet(epochs=15),
    ],
    ids=lambda model: type(model).__name__,
)
def model(request):
    return clone(request.param)


@pytest.mark.parametrize(
    "labels",
    [
        NAMES.tolist(),
        pd.Series(NAMES),
        pd.Series(NAMES, dtype="category"),
        pd.DataFrame({"animal": NAMES}),
        pd.Series(y, dtype="Int64"),
        y == 1,
        2.0 * y - 1,
    ],
)
def test_lists_and_all_kinds_of_labels(model, labels):
    assert model.fit(X.tolist(), labels).predict(X).tolist() == np.ravel(labels).tolist()
    assert model.score(X, labels) == 1
    assert ((model.decision_function(X) > 0) == y).all()


def test_columns_are_matched_by_name(model):
    frame = pd.DataFrame(X, columns=["height", "weight"])
    expected = model.fit(frame, y).decision_function(X)
    assert_allclose(model.decision_function(frame[["weight", "height"]]), expected)
    with pytest.raises(ValueError, match="columns.*age"):
        model.predict(frame.rename(columns={"height": "age"}))


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([[1, 2], [3, np.nan]], [0, 1], r"NaN or infinity, first at \[1, 1\]"),
        ([[np.inf], [0]], [0, 1], "NaN or infinity"),
        (pd.DataFrame({"a": [1, None], "b": [1, 2]}, dtype="Int64"), [0, 1], "missing|NaN"),
        (pd.DataFrame({"age": [1, 2], "job": ["cook", "vet"]}), [0, 1], "column 'job'.*text"),
        (pd.DataFrame({"age": [1, 2], "pay": [3, np.nan]}), [0, 1], r"column 'pay'.*NaN.*\[1\]"),
        (pd.DataFrame({"age": [1, 2], "day": pd.date_range("2024", periods=2)}), [0, 1], "'day'"),
        (np.ma.masked_equal([[1], [999]], 999), [0, 1], "masked"),
        (np.empty((0, 2)), [], "empty"),
        ([1, 2], [0, 1], "reshape"),
        ([[1, 2], [3]], [0, 1], "full array"),
        ([["tall"], ["short"]], [0, 1], "tall"),
        ([[1j], [2]], [0, 1], "real numbers"),
        ([[1], [2]], [0, 1, 1], "2 samples, but y has 3"),
        ([[1], [2]], [1, 1], "single class"),
        ([[1], [2]], [0, np.nan], "NaN"),
        ([[1], [2]], ["cat", np.nan], "missing"),
        ([[1], [2]], pd.Series(["cat", None], dtype="string"), "missing"),
        ([[1], [2]], [0.3, 1.7], "regression"),
        ([[1], [2]], np.eye(2), "one value a sample"),
    ],
)
def test_bad_data_is_named(model, X, y, cause):
    with pytest.raises(ValueError, match=cause):
        model.fit(X, y)
    assert not hasattr(model, "classes_")


@pytest.mark.parametrize(
    ("kind", "option", "value"),
    [
        (Perceptron, "learning_rate", -1),
        (SVM, "C", 0),
        (SVM, "C", np.nan),
        (NearestNeighbors, "k", 0),
        (NearestNeighbors, "k", 61),
        (LinearClassifier, "loss", "square"),
        (LinearClassifier, "learning_rate", -0.1),
        (LinearClassifier, "learning_rate", 0),
        (LinearClassifier, "weight_decay", -1),
        (LinearClassifier, "batch_size", 0),
        (LinearClassifier, "epochs", 2.5),
        (LinearClassifier, "momentum", 1),
        (LinearClassifier, "schedule", "linear"),
        (TwoLayerNet, "activation", "gelu"),
        (TwoLayerNet, "hidden", 0),
        (TwoLayerNet, "depth", 3),
        (PolynomialRegression, "degree", -1),
    ],
)
def test_bad_options_are_named(kind, option, value):
    with pytest.raises(ValueError, match=rf"\b{option}\b"):
        kind().set_params(**{option: value}).fit(X, y)


def test_bad_predictions_are_named(model):
    with pytest.raises(ValueError, match="not fitted"):
        model.predict(X)
    model.fit(X, NAMES)
    with pytest.raises(ValueError, match="1 features"):
        model.predict(X[:, :1])
    with pytest.raises(ValueError, match="labels like 0"):
        model.score(X, y)


def test_classifiers_in_scikit_learn_and_pickle(model):
    pipeline = make_pipeline(StandardScaler(), model)
    assert is_classifier(pipeline)
    assert cross_val_score(pipeline, X, NAMES, cv=2, scoring="roc_auc").min() > 0.95
    assert pickle.loads(pickle.dumps(pipeline.fit(X, NAMES))).score(X, NAMES) == 1


def test_older_scikit_learn_can_tell_classifiers_from_regressors(model):
    """Before 1.6 it reads this attribute, and stratifies the folds only for a classifier."""
    assert model._estimator_type == "classifier"
    assert PolynomialRegression()._estimator_type == "regressor"


def test_grid_search():
    search = GridSearchCV(LinearClassifier(epochs=50), {"weight_decay": [100, 1e-3]})
    assert search.set_params(scoring="neg_log_loss").fit(X, y).best_index_ == 1
    x, t = datasets.sine(60, noise=0.1)
    search = GridSearchCV(PolynomialRegression(), {"degree": [1, 5]}, cv=[(y == 0, y == 1)])
    assert is_regressor(search) and search.fit(x[:, None], t).best_params_ == {"degree": 5}


def test_importing_lclib_loads_only_numpy():
    code = (
        "import sys, numpy.random; before = set(sys.modules); import lclib;"
        "print(*sorted(set(sys.modules) - before))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name.split(".")[0] for name in loaded} - sys.stdlib_module_names <= {"lclib", "numpy"}
    assert not {"lclib.explore", "lclib.figures", "lclib.exercises", "lcteach"} & set(loaded)
