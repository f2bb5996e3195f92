"""Fit README.md and pyproject.toml to PyPI, in place. The publish workflow runs this.

The repository's address is known only where it is hosted, so it comes from GitHub's variables.
"""

import os
import re
import sys
from pathlib import Path

CHECKOUT_ADVICE = re.compile(r"^<!-- install -->$.*?^<!-- /install -->$", re.MULTILINE | re.DOTALL)
RELATIVE_LINK = re.compile(r"(?<=\]\()(?![a-z]+:|#)[^)\s]+(?=\))")
PICTURES = ".png", ".svg", ".gif"
INSTALL = """\
With Python 3.11 or later:

```sh
pip install dicegames
dicegames watch duel
```

To play yourself, run `dicegames play crawl`."""

repository = f"{os.environ['GITHUB_SERVER_URL']}/{os.environ['GITHUB_REPOSITORY']}"
tag = os.environ["GITHUB_REF_NAME"]


def absolute(path):
    """Give a file's address at this tag, since PyPI has no relative links."""
    return f"{repository}/{'raw' if path.endswith(PICTURES) else 'blob'}/{tag}/{path}"


readme = Path("README.md")
page, found = CHECKOUT_ADVICE.subn(INSTALL, readme.read_text("utf-8"))
if found != 1:
    sys.exit("README.md needs one block between the lines <!-- install --> and <!-- /install -->.")
if re.search(r"not\s+on\s+PyPI", page):
    sys.exit("README.md says 'not on PyPI' outside its install block.")
readme.write_text(RELATIVE_LINK.sub(lambda link: absolute(link[0]), page), "utf-8")

with Path("pyproject.toml").open("a", encoding="utf-8") as project:
    project.write(f"""
[project.urls]
Source = "{repository}"
Documentation = "{absolute("docs/index.md")}"
Changelog = "{absolute("CHANGELOG.md")}"
Issues = "{repository}/issues"
""")
