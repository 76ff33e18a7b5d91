"""Pages in Chromium: served, on a poor network, and on the static site."""

import gzip
import os
import random
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

import oddice
from benchmarks import p95, seconds
from benchmarks.bots import CROWDED
from oddice.app.site.build import build
from tests import serving
from tests.browser.test_rooms import open_room
from tests.browser.visitor import Visitor

POOR_WIFI = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 125_000,
    "uploadThroughput": 60_000,
}
_CLICK_TO_PAINT = """selector => new Promise(done => {
  const start = performance.now(), root = document.querySelector('.od[aria-busy]');
  document.querySelector(selector).click();
  const watch = new MutationObserver(() => {
    if (root.ariaBusy === 'true') return;
    watch.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
  });
  watch.observe(root, { attributes: true });
})"""


def click_to_paint(visitor: Visitor, selector: str) -> float:
    return float(visitor.page.evaluate(_CLICK_TO_PAINT, selector))


def crowded_board(visitor: Visitor, url: str) -> None:
    visitor.open(f"{url}play/odicey").unfold("Start from a position").fill("Position", CROWDED)
    visitor.choose("Red is", "expert").click("Start the game")
    for name in ("plain", "with the overlay"):
        times = [click_to_paint(visitor, f"[data-cell={c}]") for c in ["a1", "b2", "d4", "e5"] * 25]
        print(f"  click to repaint, {name}: p95 {p95(times):.0f} ms")
        visitor.switch("Show chances")
    visitor.click("Decline")
    took = seconds(lambda: visitor.page.get_by_text("Red: pick").first.wait_for(state="attached"))
    print(f"  the expert's first move, with its pause of 0.7 s: {took:.1f} s")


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
            visits(Visitor(chromium), f"{server.url}lessons/2")
            crowded_board(Visitor(chromium), server.url)
            to_the_teacher(Visitor(chromium), server.url)
            print("Served, at 1 Mbit/s and 150 ms")
            visits(Visitor(chromium), f"{server.url}lessons/2", POOR_WIFI)
        print("Static site")
        site(chromium, Path(scratch, "site"))
