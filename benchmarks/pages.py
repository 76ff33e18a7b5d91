"""Pages in Chromium: served, on a poor network, and on the static site."""

import gzip
import os
import random
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import sync_playwright

import oddice
from benchmarks import p95, seconds
from benchmarks.bots import CROWDED
from oddice.app.site.build import build
from tests.browser.rooms import open_room
from tests.browser.visitor import MAIN, Visitor
from tests.helpers import serving

POOR_WIFI = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 125_000,
    "uploadThroughput": 60_000,
}
_CLICK_TO_PAINT = """selector => new Promise(done => {
  const start = performance.now(), root = document.querySelector('.od[aria-busy]');
  window.heardAt = NaN;
  document.querySelector(selector).click();
  const watch = new MutationObserver(() => {
    if (root.ariaBusy === 'true') return;
    watch.disconnect();
    requestAnimationFrame(() => setTimeout(() => {
      done([performance.now() - start, performance.now() - window.heardAt]);
    }));
  });
  watch.observe(root, { attributes: true });
})"""
# Notes when each answer reaches the page, from a socket or from the static site's worker.
_NOTE_ANSWERS = """for (const kind of ['WebSocket', 'Worker']) {
  window[kind] = class extends window[kind] {
    constructor(...given) {
      super(...given);
      this.addEventListener('message', () => (window.heardAt = performance.now()));
    }
  };
}"""
_PICKS = [f"[data-cell={cell}]" for cell in ["a1", "b2", "d4", "e5"] * 25]
# The die goes from the hand to the sea and back, so each of these clicks sets it travelling.
_MOVES = ["[data-cell][aria-label*=empty]", "[data-key=undo]"] * 50


def click_to_paint(visitor: Visitor, selector: str) -> float:
    return float(visitor.page.evaluate(_CLICK_TO_PAINT, selector)[0])


def repaints(visitor: Visitor, name: str, selectors: list[str]) -> None:
    """The page's processor time is the one figure that a busy machine changes little."""
    session = visitor.context.new_cdp_session(visitor.page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    times = [visitor.page.evaluate(_CLICK_TO_PAINT, selector) for selector in selectors]
    metrics = {
        one["name"]: one["value"] for one in session.send("Performance.getMetrics")["metrics"]
    }
    session.detach()
    whole, page = ([pair[part] for pair in times] for part in (0, 1))
    print(
        f"  click to repaint, {name}: p95 {p95(whole):.0f} ms, median {median(whole):.0f} ms;"
        f" answer to repaint: p95 {p95(page):.0f} ms, median {median(page):.0f} ms;"
        f" the page's processor time: {1000 * metrics['TaskDuration'] / len(times):.0f} ms a click"
    )


def crowded_board(visitor: Visitor, url: str) -> None:
    visitor.page.add_init_script(_NOTE_ANSWERS)
    visitor.open(f"{url}play/odicey").unfold("Start from a position").fill("Position", CROWDED)
    visitor.choose("Red is", "expert").click("Start the game")
    for name in ("plain", "with the overlay"):
        repaints(visitor, name, _PICKS)
        visitor.switch("Show chances")
    visitor.click("Decline")
    took = seconds(lambda: visitor.page.wait_for_selector(".od-move-list [data-key='2']"))
    print(f"  the expert's first move, with its pause of 0.7 s: {took:.1f} s")
    visitor.unfold("Options").click("New game").choose("Red is", "")
    visitor.unfold("Start from a position").fill("Position", CROWDED).switch("Type in real dice")
    visitor.click("Start the game", "Replace it", "a1", "b2")
    visitor.press(MAIN).fill("Values", "1 2", enter=True)
    repaints(visitor, "with a die travelling", _MOVES)


def visits(visitor: Visitor, url: str, network: dict[str, Any] | None = None) -> None:
    session, sizes = visitor.context.new_cdp_session(visitor.page), list[int]()
    session.send("Network.enable")
    if network:
        session.send("Network.emulateNetworkConditions", network)
    session.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    session.on(
        "Network.webSocketFrameReceived", lambda e: sizes.append(len(e["response"]["payloadData"]))
    )
    for name in ("first", "later"):
        visitor.page.goto("about:blank")
        time.sleep(4)
        sizes.clear()
        took = seconds(lambda: visitor.open(url))
        print(f"  {name} visit: usable in {took:.1f} s, {sum(sizes) / 1e3:.0f} kB")


def to_the_teacher(visitor: Visitor, url: str) -> None:
    code = open_room(visitor, url)
    student, times = oddice.join_room(f"{url}join/{code}"), []
    for rolls in range(2, 42, 2):
        time.sleep(random.random())
        student.add_rolls([9, 9])
        shown = f"() => document.body.textContent.includes('{rolls} rolls by the class')"
        times.append(seconds(lambda: visitor.page.wait_for_function(shown)))
    print(f"  from a roll to the teacher's page: {max(times):.1f} s at most")


def site(browser: Any, folder: Path) -> None:
    build(folder)
    port = serving.free_port()
    command = [sys.executable, "-m", "http.server", "-b", "127.0.0.1", "-d", str(folder), str(port)]
    with serving.Process(command, f"http://127.0.0.1:{port}/") as host:
        visitor = Visitor(browser)
        print(f"  home page: {seconds(lambda: visitor.page.goto(host.url)):.2f} s")
        for name in ("first", "later"):
            seen = len(host.log)
            took = seconds(lambda: visitor.open(f"{host.url}lessons/2/"))
            visitor.page.wait_for_selector("[data-kept]")
            lines = host.log[seen:].splitlines()
            paths = [
                folder / line.split()[6].lstrip("/") for line in lines if line.endswith(" 200 -")
            ]
            files = [
                (path / "index.html" if path.is_dir() else path).read_bytes() for path in paths
            ]
            packed, whole = sum(len(gzip.compress(f)) for f in files), sum(map(len, files))
            print(
                f"  {name} visit: {took:.1f} s, {packed / 1e6:.2f} MB gzipped, {whole / 1e6:.2f} MB"
                " plain"
            )
        crowded_board(visitor, host.url)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        os.environ.setdefault("ODDICE_HOME", scratch)
        chromium = serving.chromium(playwright)
        with serving.serve() as server:
            print("Served")
            if "--repaint" in sys.argv:
                crowded_board(Visitor(chromium), server.url)
                sys.exit()
            visits(Visitor(chromium), f"{server.url}lessons/2")
            crowded_board(Visitor(chromium), server.url)
            to_the_teacher(Visitor(chromium), server.url)
            print("Served, at 1 Mbit/s and 150 ms")
            visits(Visitor(chromium), f"{server.url}lessons/2", POOR_WIFI)
        print("Static site")
        site(chromium, Path(scratch, "site"))
