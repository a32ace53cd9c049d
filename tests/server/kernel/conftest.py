"""Skips the tests in this folder when the C kernel is not installed."""

import pytest

from netboggle.server import kernel


@pytest.fixture(autouse=True)
def _needs_the_kernel():
    if not kernel.AVAILABLE:
        pytest.skip("this install has no C kernel")
