"""The step of the publish workflow that fits the README and the metadata to PyPI."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SCRIPT = ROOT / ".github" / "prepare_for_pypi.py"
GITHUB = {
    "GITHUB_SERVER_URL": "https://example.com",
    "GITHUB_REPOSITORY": "owner/name",
    "GITHUB_REF_NAME": "v1.2",
}
REPOSITORY = "https://example.com/owner/name"
BLOCK = "<!-- install -->\nIt is not on PyPI yet.\n<!-- /install -->\n"

pytestmark = pytest.mark.skipif(not SCRIPT.parent.exists(), reason="an sdist has no workflows")


def prepare(folder, readme):
    shutil.copy(ROOT / "pyproject.toml", folder)
    (folder / "README.md").write_text(readme, "utf-8")
    done = subprocess.run(
        [sys.executable, SCRIPT], cwd=folder, env=os.environ | GITHUB, capture_output=True
    )
    return done, (folder / "README.md").read_text("utf-8")


def test_the_readme_gets_the_install_line_and_keeps_no_relative_link(tmp_path):
    done, page = prepare(tmp_path, (ROOT / "README.md").read_text("utf-8"))
    assert done.returncode == 0, done.stderr
    assert "\npip install dicegames\n" in page
    assert "<!--" not in page
    assert all(link.startswith(("https://", "#")) for link in re.findall(r"\]\((.*?)\)", page))


def test_links_and_pictures_point_at_the_tag(tmp_path):
    kept = "[c](#top) [d](https://example.org/x)"
    _, page = prepare(tmp_path, f"{BLOCK}![a](docs/a.png) [b](docs/b.md#c) {kept}")
    moved = f"![a]({REPOSITORY}/raw/v1.2/docs/a.png) [b]({REPOSITORY}/blob/v1.2/docs/b.md#c)"
    assert page.endswith(f"{moved} {kept}")


def test_the_project_links_are_those_of_the_repository(tmp_path):
    prepare(tmp_path, BLOCK)
    urls = tomllib.loads((tmp_path / "pyproject.toml").read_text("utf-8"))["project"]["urls"]
    assert urls["Source"] == REPOSITORY
    assert urls["Changelog"] == f"{REPOSITORY}/blob/v1.2/CHANGELOG.md"


@pytest.mark.parametrize("readme", ["", "<!-- install -->\n", BLOCK * 2, BLOCK + "not on\nPyPI"])
def test_a_readme_whose_advice_cannot_be_replaced_stops_the_release(tmp_path, readme):
    done, page = prepare(tmp_path, readme)
    assert (done.returncode, page) == (1, readme)
    assert b"install" in done.stderr
