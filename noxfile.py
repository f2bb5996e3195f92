"""The project's checks. `nox` runs those that need only Python, and `nox -l` lists them all."""

import os
import re
import shutil
import tarfile
from pathlib import Path

import nox

nox.options.default_venv_backend = "uv|virtualenv"
nox.options.error_on_missing_interpreters = True
nox.options.sessions = ["lint", "typing", "tests", "docs", "package"]

ROOT = Path(__file__).parent
IN_PARALLEL = "-n", "auto", "--maxprocesses=4", "--dist=worksteal"
QUICK = [
    *("tests/core", "tests/golden", "tests/saves"),
    *(f"tests/{game}/test_referee.py" for game in ("tower", "duel", "crawl")),
]
PROJECT = nox.project.load_toml("pyproject.toml")


def group(name):
    """Read a dependency group, which older pips cannot install by name."""
    return nox.project.dependency_groups(PROJECT, name)


def build(session):
    """Build the sdist, and the wheel from it. Return both."""
    dist = Path(session.create_tmp()).resolve() / "dist"
    shutil.rmtree(dist, ignore_errors=True)
    session.run("python", "-m", "build", "--outdir", dist, silent=True)
    return next(dist.glob("*.tar.gz")), next(dist.glob("*.whl"))


@nox.session
def lint(session):
    """Check style, and the layers."""
    session.install("-e", ".", *group("lint"))
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("lint-imports")


@nox.session
def typing(session):
    """Check the source's types, and the public API's and the examples' as a user sees them."""
    session.install("-e", ".", *group("typing"))
    session.run("mypy")
    python = Path(session.bin) / "python"
    session.run("pyright", "--pythonpath", python, "tests/api_types.py", "docs/examples")


@nox.session
def tests(session):
    """Run the tests and the examples of the docs. Arguments go to pytest."""
    session.install("-e", ".", *group("tests"))
    session.run("pytest", *(session.posargs or ["-q", *IN_PARALLEL]))


@nox.session(reuse_venv=True)
def quick(session):
    """Check style, the core, the rules and the promises, in under 30 seconds."""
    session.install("-e", ".", "ruff", "pytest", "pytest-xdist", "hypothesis", "numpy")
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("pytest", "-q", *IN_PARALLEL, *QUICK)


@nox.session
def docs(session):
    """Build the manual into build/manual."""
    session.install("-e", ".", *group("docs"))
    session.run("sphinx-build", "-q", "-E", "-W", "--keep-going", "docs", "build/manual")


@nox.session(venv_backend="venv")
def package(session):
    """Check the sdist and wheel. Play from the wheel and a git URL, and try two extras."""
    session.install(*group("package"))
    sdist, wheel = build(session)
    session.run("twine", "check", "--strict", sdist, wheel)
    sources = [wheel, f"git+{ROOT.as_uri()}"] if (ROOT / ".git").exists() else [wheel]
    session.chdir(wheel.parent)
    for source in sources:
        session.run("python", "-m", "venv", "--clear", "--without-pip", "user")
        python = Path("user", "Scripts" if os.name == "nt" else "bin", "python").absolute()
        pip = "python", "-m", "pip", "--python", python
        session.run(*pip, "install", "-q", source)
        installed = re.findall(
            r"^([\w-]+)==", session.run(*pip, "list", "--format=freeze", silent=True), re.M
        )
        if installed != ["attrs", "dicegames"]:
            session.error(f"The install brought {installed}.")
        for game in "tower", "duel", "crawl":
            command = python.with_name("dicegames"), "watch", game, "--seed", "0"
            session.log(session.run(*command, external=True, silent=True).splitlines()[-1])
    session.run(*pip, "install", "-q", f"{wheel}[plot,open-spiel]")
    uses = "import dicegames as d; d.study(d.duel, games=2).plot(); d.envs.open_spiel(d.duel)"
    session.run(python, "-c", uses, external=True)


@nox.session
def lowest(session):
    """Test the library's own code with the lowest attrs that it declares."""
    (attrs,) = PROJECT["project"]["dependencies"]
    session.install("-e", ".", attrs.replace(">=", "=="), *group("tests"))
    session.run("pytest", "-q", "-n", "2", *QUICK, "tests/saving", "tests/test_public_api.py")


@nox.session
def sdist(session):
    """Run the tests from the unpacked sdist, with branch coverage.

    Choose the Python with --force-python. Before 3.14, measuring coverage triples the time.
    Arguments go to pytest.
    """
    session.install(*group("package"), *group("tests"))
    archive, wheel = build(session)
    session.install(str(wheel))
    with tarfile.open(archive) as files:
        files.extractall(archive.parent, filter="data")
    session.chdir(archive.parent / archive.name.removesuffix(".tar.gz"))
    session.run("pytest", "-q", *IN_PARALLEL, "--cov", *session.posargs)


@nox.session
def browser(session):
    """Play the page in Chromium and Firefox, and try the schema in TypeScript. It needs npm too."""
    session.install("-e", ".", *group("browser"))
    session.run("pytest", "-q", "tests/browser", "tests/typescript")


@nox.session
def serve(session):
    """Serve the browser page on this machine. It needs npm."""
    session.install("build", "pip")
    session.run("python", "docs/examples/serve.py", *session.posargs)


@nox.session
def bench(session):
    """Measure speed beside the peers, and the reach of the solver. Arguments pick rows by name."""
    session.install(".", *group("bench"))
    session.run("python", "-m", "tests.benchmarks.bench", *session.posargs)
    session.run("python", "-m", "tests.benchmarks.detection", *session.posargs)
    if os.name == "posix":
        session.run("python", "-m", "tests.benchmarks.reach", *session.posargs)
