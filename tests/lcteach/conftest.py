import pytest
from classroom import lclib, private_folder


@pytest.fixture(scope="session")
def hw1(tmp_path_factory):
    """An assignment in two parts: one of the book's exercises, and a private one."""
    home = tmp_path_factory.mktemp("instructor")
    words = ["squared-hinge", "row-softmax", "--private", private_folder(home)]
    assert lclib("assign", *words, "--out", home / "hw1") == 0
    return home / "hw1"


@pytest.fixture(scope="module", autouse=True)
def light_pages():
    """A real web handout costs a second and 14 MB."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            "lcteach.assignment.webpage.web_handout", lambda name, cells, keys: str(cells)
        )
        yield
