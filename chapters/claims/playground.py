# %% after cell-05
import numpy as np

assert 1 - net.score(*test) < (1 - linear.score(*test)) / 2
moved = np.roll(test.X.reshape(-1, 28, 28), (5, 5), axis=(1, 2)).reshape(-1, 784)
assert max(linear.score(moved, test.y), net.score(moved, test.y)) < 0.3
upturned = test.X[test.y == 4].reshape(-1, 28, 28)[:, ::-1].reshape(-1, 784)
assert np.mean(net.predict_proba(upturned).max(axis=1) > 0.9) > 0.2
