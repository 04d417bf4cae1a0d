"""The committed bundles are what the modules give."""

from book.bundles import bundles


def test_no_bundle_is_stale():
    stale = [path.name for path, content in bundles().items() if path.read_bytes() != content]
    assert stale == [], "run `python -m book.bundles`"
