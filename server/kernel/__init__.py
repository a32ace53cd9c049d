"""The C kernel behind the `packed` backend. It is optional: everything works without it."""

try:
    from . import native as native
except ImportError:
    VARIANTS = []
else:
    VARIANTS = native.variants()

AVAILABLE = bool(VARIANTS)
