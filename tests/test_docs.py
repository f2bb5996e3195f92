"""Every example in the README and the manual runs, each page in a directory of its own."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from sybil import Sybil
from sybil.evaluators.doctest import DocTestEvaluator
from sybil.parsers.abstract.doctest import DocTestStringParser
from sybil.parsers.markdown import CodeBlockParser, PythonCodeBlockParser

from tests.extras import skip_without_open_spiel

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_pycon(example):
    """Run a block of prompts, and compare what they print."""
    parser = DocTestStringParser(DocTestEvaluator(FLAGS))
    regions = list(parser(example.parsed, example.path))
    assert regions, "a pycon block needs a >>> prompt"
    for region in regions:
        example.parsed = region.parsed
        if example.parsed.exc_msg:  # The pages name an error without its private module.
            example.parsed.exc_msg = f"...{example.parsed.exc_msg}"
        if failure := region.evaluator(example):
            return failure
    return None


def run_console(example):
    """Run each `$ command`, and compare what it prints."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    before, *sessions = re.split(r"^\$ ", example.parsed, flags=re.MULTILINE)
    assert not before, "a console block starts with a $ prompt"
    for session in sessions:
        command, _, wanted = session.partition("\n")
        printed = subprocess.run(
            command,
            shell=True,
            env=os.environ | {"PATH": path, "PYTHONUTF8": "1"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        ).stdout
        if not doctest.OutputChecker().check_output(wanted, printed, FLAGS):
            return f"$ {command}\nprinted:\n{printed}"
    return None


SYBIL = Sybil(
    [
        PythonCodeBlockParser(),
        CodeBlockParser("pycon", run_pycon),
        CodeBlockParser("console", run_console),
    ]
)


def run_page(page):
    examples = list(SYBIL.parse(page))
    for example in examples:
        example.evaluate()
    return len(examples)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_example_on_the_page_runs(page, tmp_path, monkeypatch):
    if page.name == "open-spiel.md":
        skip_without_open_spiel()
    monkeypatch.chdir(tmp_path)
    fences = re.findall(r"^ *```(?:python|pycon|console)$", page.read_text("utf-8"), re.MULTILINE)
    assert run_page(page) == len(fences)


def blocks(language, pages):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.DOTALL | re.MULTILINE)
    return [block for page in pages for block in pattern.findall(page.read_text("utf-8"))]


def not_in_the_examples(blocks, suffix):
    files = [path.read_text("utf-8") for path in (ROOT / "docs" / "examples").rglob(f"*.{suffix}")]
    assert blocks
    return [block for block in blocks if not any(block in file for file in files)]


def test_the_manual_shows_the_worked_rules_as_they_are():
    pages = [ROOT / "docs" / "variants.md", ROOT / "docs" / "own-games.md"]
    assert not_in_the_examples(blocks("python", pages), "py") == []
    secrets = "".join(blocks("python", [ROOT / "docs" / "secrets.md"]))
    rules = re.findall(r"^class .*\n(?:(?: .*)?\n)*", secrets, re.MULTILINE)
    assert not_in_the_examples([rule.rstrip() for rule in rules], "py") == []


def test_a_py_block_is_not_run_so_it_is_a_part_of_an_example_that_is():
    assert not_in_the_examples(blocks("py", PAGES), "py") == []


def test_no_page_needs_sphinx_to_show_its_code():
    assert [page.name for page in PAGES if "literalinclude" in page.read_text("utf-8")] == []


@pytest.mark.parametrize(
    "block", ["python\nassert 1 == 2", "pycon\n>>> 1\n1\n>>> 1\n2", "console\n$ echo 1\n2"]
)
def test_a_wrong_example_fails(block, tmp_path):
    page = tmp_path / "page.md"
    page.write_text(f"```{block}\n```\n")
    with pytest.raises(AssertionError):
        run_page(page)
