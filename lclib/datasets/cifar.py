"""CIFAR-10 (Krizhevsky, 2009): 20 images and trained templates are here, the rest on request.

An image is a row of 3,072 float32 values in [0, 1]: the red, green and blue planes, each 32 x 32.
"""

import tarfile
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lclib._support.inputs import Array
from lclib.datasets.dataset import FILES, Dataset, from_pixels

URL = "https://www.cs.toronto.edu/~kriz/cifar-10-binary.tar.gz"
CHECKSUM = "md5:c32a1d4ab5d03f1284b67883e8d87530"
TEMPLATES = FILES / "cifar10-templates.npz"
RECORD = 1 + 3 * 32 * 32  # bytes: the label, then the pixels
BATCHES = [f"data_batch_{i}.bin" for i in range(1, 6)] + ["test_batch.bin"]
CIFAR10_CLASSES = (
    "airplane",
    "automobile",
    "bird",
    "cat",
    "deer",
    "dog",
    "frog",
    "horse",
    "ship",
    "truck",
)


class Templates(NamedTuple):
    """A linear classifier for CIFAR-10, whose scores are ``(X - mean) @ weights + bias``.

    `weights` is (3072, 10), `bias` is (10,) and `mean` is (3072,). It was trained with the logistic
    loss and `weight_decay` on the first `n_train` training images, and scored `accuracy` on the
    first `n_test` test images.
    """

    weights: Array
    bias: Array
    mean: Array
    weight_decay: float
    n_train: int
    n_test: int
    accuracy: float


def cifar10_preview() -> Dataset:
    """Return the first 20 test images, which come with the package."""
    return _decode((FILES / "cifar10-preview.bin").read_bytes())


def cifar10_templates() -> Templates:
    """Return the trained linear classifier that comes with the package."""
    with np.load(TEMPLATES) as stored:
        return Templates(**{name: v if v.ndim else v.item() for name, v in stored.items()})


def cifar10_images(X: ArrayLike) -> Array:
    """Reshape (..., 3072) rows into (..., 32, 32, 3) pictures, as ``imshow`` takes them."""
    X = np.asarray(X)
    return np.moveaxis(X.reshape(*X.shape[:-1], 3, 32, 32), -3, -1)


def cifar10(archive: str | Path | None = None) -> tuple[Dataset, Dataset]:
    """Return the 50,000 training and 10,000 test images, which take 740 MB of memory.

    The first call downloads 170 MB into the user's cache folder and verifies it. To work offline,
    give the path of your own ``cifar-10-binary.tar.gz`` as `archive`.
    """
    path = Path(archive).expanduser() if archive else _download()
    try:
        with tarfile.open(path, "r:gz") as tar:
            found = {
                Path(member.name).name: file.read()
                for member in tar
                if Path(member.name).name in BATCHES and (file := tar.extractfile(member))
            }
    except (tarfile.TarError, EOFError, zlib.error) as error:
        raise ValueError(f"{path} is not a whole .tar.gz archive: {error}") from None
    for name in BATCHES:
        if not found.get(name) or len(found[name]) % RECORD:
            raise ValueError(f"{path} has no whole {name}. Use CIFAR-10's binary version, {URL}")
    test = _decode(found.pop("test_batch.bin"))
    return _decode(b"".join(found.pop(name) for name in BATCHES[:-1])), test


def _download() -> str:
    import pooch

    try:
        return pooch.retrieve(URL, CHECKSUM, "cifar-10-binary.tar.gz", pooch.os_cache("lclib"))
    except (OSError, ValueError) as error:
        raise OSError(
            f"Could not download CIFAR-10: {error}\nTry again, or fetch {URL} yourself and call "
            "cifar10(archive=PATH)."
        ) from error


def _decode(data: bytes) -> Dataset:
    records = np.frombuffer(data, np.uint8).reshape(-1, RECORD)
    return from_pixels(records[:, 1:], records[:, 0])
