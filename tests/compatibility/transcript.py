"""Collects what a scenario sees, and compares it with what a release gave."""

import json
import math
import re

from support import PATIENCE

# Lists under these keys may gain items in a later release. Other lists must keep their length.
GROWING_LISTS = {"features", "settings", "choices", "bot_levels", "handicaps"}
# These wrong results have been corrected. Each path, with the release's value, has the right value.
CORRECTED = {
    # The release could name a cancelled word as a player's best.
    ("results.standings[1].best_word", "friend"): "rid",
    ("results with a handicap.standings[1].best_word", "friend"): "rid",
    ("ana: results.standings[3].best_word", "deal"): "lend",
    ("bo: results.standings[3].best_word", "deal"): "lend",
}


class Transcript:
    """The values that one run of a scenario saw, each under a label."""

    def __init__(self, varying=()):
        """`varying` names the keys, at any depth, whose values differ from run to run.

        Only the types of those values are compared.
        """
        self.values = {}
        self._always_varying = set(varying)
        self._varying = {}

    def add(self, label, value, varying=()):
        """Keep a value and return it. `varying` names more keys, for this value only."""
        assert label not in self.values, f"the label '{label}' is used twice"
        self.values[label] = json.loads(json.dumps(value))
        self._varying[label] = self._always_varying | set(varying)
        return value

    def differences_from(self, recorded):
        """Describe everything that the release had and that is now missing or changed."""
        found = []
        for label, old in recorded.items():
            if label in self.values:
                found += differences(old, self.values[label], label, self._varying[label])
            else:
                found.append(f"{label}: the scenario no longer has this step")
        return found


def differences(old, new, path, varying, key=None):
    """Compare two JSON values that were found under `key`. A map may have gained keys."""
    if json_type(old) != json_type(new):
        return [f"{path}: was {old!r}, is now {new!r}"]
    if key in varying:
        return []
    if isinstance(old, dict):
        return _map_differences(old, new, path, varying)
    if isinstance(old, list) and key in GROWING_LISTS:
        return _missing_items(old, new, path, varying)
    if isinstance(old, list) and len(old) == len(new):
        found = []
        for index, (old_item, new_item) in enumerate(zip(old, new, strict=True)):
            found += differences(old_item, new_item, f"{path}[{index}]", varying)
        return found
    # A running clock never shows the same time twice, but it must be close.
    if key == "seconds_left" and old is not None and abs(old - new) < PATIENCE:
        return []
    # The last digits of a fraction depend on the order in which it was calculated.
    if isinstance(old, float) and math.isclose(old, new, rel_tol=1e-12):
        return []
    if key == "gcg":
        old = _with_todays_pragmas(old)
    if isinstance(old, str):
        old = CORRECTED.get((path, old), old)
    if old != new:
        return [f"{path}: was {old!r}, is now {new!r}"]
    return []


def json_type(value):
    if type(value) in (int, float):
        return "number"
    return type(value).__name__


def _with_todays_pragmas(record):
    """Rewrite the two lines of the first release's records that made Macondo refuse them."""
    record = re.sub("(?m)^#netboggle-layout ", "#description netboggle-layout ", record)
    return re.sub("(?m)^#netboggle-resigned (.*)", r"#note \1 resigned", record)


def _map_differences(old, new, path, varying):
    found = []
    for key in old:
        if key in new:
            found += differences(old[key], new[key], f"{path}.{key}", varying, key)
        else:
            found.append(f"{path}.{key}: is missing")
    return found


def _missing_items(old, new, path, varying):
    found = []
    for old_item in old:
        if all(differences(old_item, new_item, path, varying) for new_item in new):
            found.append(f"{path}: no longer has {old_item!r}")
    return found
