import numpy as np
import pytest
from numpy.testing import assert_allclose

from lclib.gradcheck import check_gradient, numerical_gradient


def test_differences_are_central():
    # For w³ they give 3w² + h².
    assert_allclose(numerical_gradient(lambda w: (w**3).sum(), [[1, 2]], 0.1), [[3.01, 12.01]])


def test_it_tells_which_gradient_is_wrong():
    errors = check_gradient(lambda w: (w[0] ** 2 + w[1] ** 2, (2 * w[0], w[1])), np.float32([1, 2]))
    assert_allclose(errors, [0, 1 / 3], atol=1e-8)


def test_a_transposed_gradient_is_refused():
    with pytest.raises(ValueError, match="shapes differ"):
        check_gradient(lambda w: (w[0].sum(), [np.ones((3, 1))]), [np.ones((1, 3))])
