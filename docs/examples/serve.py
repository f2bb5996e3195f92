"""Put the browser page together with all that it loads, and serve it to this machine alone.

It needs npm, pip and build. The site is static files, which any host can serve.
"""

import argparse
import contextlib
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PAGE = Path(__file__).resolve().parent / "browser"
ROOT = PAGE.parents[2]
PYODIDE = "pyodide@314.0.8"
RUNTIME = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
]


def run(*command: str | Path, cwd: str) -> None:
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, errors="replace")
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")


def assemble(site: Path) -> None:
    """Fill a directory with the page, this checkout's wheel, the attrs wheel and Pyodide."""
    npm = shutil.which("npm") or sys.exit("Pyodide comes from npm: install Node.js, which has it.")
    (site / "pyodide").mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        run(sys.executable, "-m", "build", "--wheel", "--outdir", scratch, ROOT, cwd=scratch)
        run(sys.executable, "-m", "pip", "download", "--only-binary=:all:", "attrs", cwd=scratch)
        run(npm, "pack", PYODIDE, cwd=scratch)
        wheels = [Path(shutil.copy(wheel, site)).name for wheel in Path(scratch).glob("*.whl")]
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
            for name in RUNTIME:
                file = archive.extractfile(f"package/{name}") or sys.exit(f"{name} is no file.")
                (site / "pyodide" / name).write_bytes(file.read())
    (site / "wheels.json").write_text(json.dumps(sorted(wheels)))
    for source in PAGE.glob("*.*"):
        shutil.copy(source, site)


class Handler(SimpleHTTPRequestHandler):
    # A browser insists on these types, and not every system's table has them.
    extensions_map = {  # noqa: RUF012
        ".css": "text/css",
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # A rebuilt wheel keeps its name.
        super().end_headers()


def server(site: Path, port: int) -> ThreadingHTTPServer:
    return ThreadingHTTPServer(("127.0.0.1", port), partial(Handler, directory=site))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000, help="0 for any free one; default: 8000")
    port, site = parser.parse_args().port, ROOT / "build" / "site"
    try:
        serving = server(site, port)
    except (OSError, OverflowError) as error:
        sys.exit(f"Cannot serve on port {port} ({error}). Choose another with --port.")
    with serving, contextlib.suppress(KeyboardInterrupt):
        print(f"Building {site}", flush=True)
        assemble(site)
        print(f"Open http://127.0.0.1:{serving.server_port}/ (Ctrl-C stops)", flush=True)
        serving.serve_forever()


if __name__ == "__main__":
    main()
