import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.neighbors import KNeighborsClassifier

from lclib import NearestNeighbors, datasets, neighbors


@pytest.mark.parametrize("k", [1, 4, 150])
@pytest.mark.parametrize("shift", [0, 1e8])
def test_neighbours_and_votes_match_scikit_learn(k, shift, monkeypatch):
    monkeypatch.setattr(neighbors, "BLOCK", 1000)  # several blocks, the last one short
    (X, y), Q = datasets.blobs(), datasets.blobs(50, seed=1).X
    model, other = NearestNeighbors(k).fit(X + shift, y), KNeighborsClassifier(k).fit(X, y)
    assert (model.neighbors(Q + shift) == other.kneighbors(Q)[1]).all()
    shares = other.predict_proba(Q)
    assert_allclose(model.predict_proba(Q + shift), shares)
    assert (shares[np.arange(50), model.predict(Q + shift)] == shares.max(axis=1)).all()


@pytest.mark.parametrize("k", [1, 2])  # a tie in distance, and a tie in the vote
def test_ties_are_fair(k):
    models = [NearestNeighbors(k, seed=seed).fit([[-1], [1]], [0, 1]) for seed in range(200)]
    assert 0.4 < np.mean([model.predict([[0]]) for model in models]) < 0.6


def test_a_tie_does_not_depend_on_the_other_samples_asked_about():
    X, y = datasets.gaussians(distance=0)
    model = NearestNeighbors(2).fit(X, y)
    assert (model.predict(X[::-1])[::-1] == model.predict(X)).all()
