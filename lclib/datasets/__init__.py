"""The book's data: seeded synthetic sets, MNIST, CIFAR-10 and a bank's table of calls."""

from lclib.datasets.cifar import (
    CIFAR10_CLASSES,
    Templates,
    cifar10,
    cifar10_images,
    cifar10_preview,
    cifar10_templates,
)
from lclib.datasets.dataset import Dataset
from lclib.datasets.digits import mnist
from lclib.datasets.marketing import BANK_FILE, bank
from lclib.datasets.synthetic import blobs, gaussians, moons, rings, separable, sine, spirals, xor

__all__ = [
    "BANK_FILE",
    "CIFAR10_CLASSES",
    "Dataset",
    "Templates",
    "bank",
    "blobs",
    "cifar10",
    "cifar10_images",
    "cifar10_preview",
    "cifar10_templates",
    "gaussians",
    "mnist",
    "moons",
    "rings",
    "separable",
    "sine",
    "spirals",
    "xor",
]
