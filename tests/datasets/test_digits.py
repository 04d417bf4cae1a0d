import hashlib
import struct

import numpy as np
import pytest

from lclib import datasets


def md5(header, values):
    data = struct.pack(f">{len(header)}i", *header) + values.round().astype(np.uint8).tobytes()
    return hashlib.md5(data).hexdigest()


def test_mnist_written_back_as_idx_has_the_published_checksums():
    train, test = datasets.mnist()
    assert train.X.shape == (60_000, 784) and train.X.dtype == np.float32
    assert md5((2051, 60_000, 28, 28), train.X * 255) == "6bbc9ace898e44ae57da46a324031adb"
    assert md5((2049, 60_000), train.y) == "a25bea736e30d166cdddb491f175f624"
    assert md5((2051, 10_000, 28, 28), test.X * 255) == "2646ac647ad5339dbf082846283269ea"
    assert md5((2049, 10_000), test.y) == "27ae3e4e09519cfbb04c329615203637"


def test_a_number_gives_the_first_training_digits_and_all_the_test_digits():
    (X, y), test = datasets.mnist(5)
    assert y.tolist() == [5, 0, 4, 1, 9] and test.X.shape == (10_000, 784)
    assert np.array_equal(X, datasets.mnist(np.int64(50))[0].X[:5])


@pytest.mark.parametrize("n", [0, -1, 60_001, 0.5, 1e4, "100", True])
def test_a_bad_number_of_digits_is_refused(n):
    with pytest.raises(ValueError, match="whole number from 1 to 60_000"):
        datasets.mnist(n)
