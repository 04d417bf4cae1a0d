import pytest
from classroom import lclib, private_folder


@pytest.fixture(scope="session")
def hw1(tmp_path_factory):
    """An assignment in two parts: one of the book's exercises, and a private one."""
    home = tmp_path_factory.mktemp("instructor")
    words = ["squared-hinge", "row-softmax", "--private", private_folder(home)]
    assert lclib("assign", *words, "--out", home / "hw1") == 0
    return home / "hw1"
