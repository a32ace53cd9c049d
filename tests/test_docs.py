"""The manual's examples work, and its links lead somewhere."""

import re
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

from netboggle.server.limits import Limits

from support import PATIENCE

PROJECT = Path(__file__).parents[1]
PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]


def test_the_python_example(start_server):
    [example] = re.findall(
        r"(?s)```python\n(.*?)```", (PROJECT / "docs/python-api.md").read_text("utf-8")
    )
    arguments = [sys.executable, "-c", example, "127.0.0.1", str(start_server().port)]
    assert subprocess.check_output(arguments, encoding="utf-8", timeout=PATIENCE) == "3 points\n3\n"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for name, anchor in re.findall(r"\]\((?!https:)([^#)]*)#?([^)]*)\)", page.read_text("utf-8")):
        text = (page.parent / (name or page.name)).read_text("utf-8")
        headings = re.findall(r"(?m)^#+ (.*)", text)
        anchors = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in headings]
        assert anchor in ["", *anchors], name


def test_every_limit_is_listed_with_its_default():
    page = (PROJECT / "docs/operating.md").read_text("utf-8")
    for limit in fields(Limits):
        lifted = "" if limit.metadata["least"] else ", or 0"
        assert f"| `{limit.metadata['flag']}` | {limit.default:,}{lifted} |" in page


def test_every_source_file_that_the_manual_names_exists():
    folders = ("benchmarks", "cli", "client", "protocol", "scripts", "server", "tests")
    paths = [path for folder in folders for path in (PROJECT / folder).rglob("*.py")]
    for page in PAGES:
        for name in re.findall(r"`([\w/]+\.py)`", page.read_text("utf-8")):
            assert any(path.as_posix().endswith(f"/{name}") for path in paths), (page.name, name)
