"""How large the page of a file's first 1,000 games is, and how soon Chromium can use it.

Usage: python tests/bench/page.py FILE
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

RUNS = 5
# Milliseconds from the start of loading to the first frame that has a position.
READY = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  while (!document.getElementById("fen").textContent) await frame();
  await frame();
  return performance.now();
}"""


def main(file):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = Path(folder, "games.html")
        command = [sys.executable, "-m", "vcpgn", "convert", file, "--limit", "1000", "-o", path]
        subprocess.run(command, check=False)
        data = path.read_bytes()
        turns = data.count(b"<b>")
        print(f"{len(data):,} bytes for {turns:,} turns: {len(data) / turns:.0f} a turn")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        times = []
        for _ in range(RUNS):
            page = browser.new_page()
            page.goto(path.as_uri())
            times.append(page.evaluate(READY))
            page.close()
        print(f"opens in {statistics.median(times):.0f} ms, and at worst {max(times):.0f} ms")


if __name__ == "__main__":
    main(sys.argv[1])
