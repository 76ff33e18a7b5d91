import gzip
import json
import random
import re
import shutil
import sys
import tempfile
import zipfile
import zlib
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

import oddice
from oddice.app.cli import main
from oddice.app.explorations import running
from oddice.app.site import build
from oddice.base import catalogues
from oddice.chance.lab.gallery import gallery
from oddice.course.marks.hand_ins import HandIn
from tests.browser.practising import on_show, slip
from tests.browser.student import work_through
from tests.browser.switch import GERMAN, pick, said
from tests.browser.visitor import PHONE, shows
from tests.browser.voices import heard, with_voices
from tests.helpers import serving
from tests.helpers.notebook_files import code, save, text
from tests.helpers.paths import ROOT, TEACHER_FILES
from tests.helpers.serving import at_school

KNOWN_TO_IIS = "bin css eot html ico js json png svg ttf txt woff zip"
FROM_THE_NOTES = "What happens to the result if a new die repeats a face?"
FROM_A_KEY = "The last two columns always match."
EXPLORATIONS = sorted(ROOT.glob("notebooks/explore/*.ipynb"))
run_once = cache(running.run)
# Pyodide takes all its randomness from here.
SEEDED = """let seed = Number(self.name) || 1;
crypto.getRandomValues = (numbers) => {
  numbers.forEach((_, at) => (numbers[at] = (seed = (seed * 48271) % 2147483647) >> 8));
  return numbers;
};
"""
# Each load has a seed of its own, or its records would repeat the ids of those before.
NUMBERED = """window.Worker = class extends Worker {
  constructor(url, options) {
    localStorage.loads = Number(localStorage.loads ?? 0) + 1;
    super(url, { ...options, name: localStorage.loads });
  }
};
"""


@pytest.fixture
def visitor(visitor):
    def make(**options):
        made = visitor(**options)
        made.context.add_init_script(NUMBERED)
        return made

    return make


@pytest.fixture(scope="module")
def folder(tmp_path_factory, browser):
    serving.needs(shutil.which("npm"), "npm")
    built = tmp_path_factory.mktemp("www") / "maths" / "dice"
    (german := tmp_path_factory.mktemp("own") / "de.po").write_text(GERMAN, "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(catalogues, "_offered", dict(catalogues._offered))
        patch.setattr(catalogues, "_added", [])
        patch.setattr(running, "run", run_once)
        assert main(["site", str(built), f"--language={german}"]) == 0
    (worker,) = built.glob("assets/*/worker.js")
    worker.write_text(SEEDED + worker.read_text("utf-8"), "utf-8")
    return built


@pytest.fixture(scope="module")
def site(folder, tmp_path_factory):
    """Debian's nginx with its stock types, which also refuses every file that IIS would."""
    served = [rf"(/[\w-]*|\.({KNOWN_TO_IIS.replace(' ', '|')}))$"]
    for config in folder.rglob("web.config"):
        for rule in ElementTree.parse(config).iter("mimeMap"):
            served.append(f"/{config.parent.name}/.*{re.escape(rule.get('fileExtension'))}$")
    types = serving.needs(next(Path("/etc/nginx").glob("mime.types"), None), "nginx")
    rules = (
        f"include {types}; default_type application/octet-stream; root {folder.parents[1]};"
        f' if ($uri !~ "{"|".join(served)}") {{ return 404; }}'
    )
    url = f"http://127.0.0.1:{serving.free_port()}/maths/dice/"
    with serving.nginx(tmp_path_factory.mktemp("nginx"), url, rules) as running:
        yield running


def test_lesson_two_and_its_hand_in_on_both_marksheets(site, server, visitor):
    student = visitor().open(at_school(f"{site.url}lessons/2"))
    work_through(student, 2, until="Check 1")
    work_through(student.reload(), 2)
    hand_in = student.fill("Your name", "Zoë").download("Download my answers")
    for url in (server.url, site.url):
        teacher = visitor().open(f"{url}marksheet").upload(hand_in)
        teacher.sees(f"{HandIn.parse(hand_in).mark.score}/3")
        assert teacher.download("Download xlsx").startswith(b"PK")


def test_a_lesson_is_tailored_and_done_by_its_link(site, visitor):
    teacher = visitor().open(f"{site.url}tailor").switch("Warm up").click("A number")
    teacher.fill("Question", "What is 6 + 7?").fill("Right answer", 13).choose("Place", "warm-up")
    teacher.click("Save the question")
    with teacher.context.expect_page() as worksheet:
        teacher.button("Worksheet").click()
    shows(worksheet.value, "What is 6 + 7?")
    assert teacher.has("[data-print]") and not teacher.has("[data-opens$=key]")
    link = teacher.page.get_by_label("Link for homework").input_value()
    teacher.open(link).sees("What is 6 + 7?")
    teacher.fill("Your answer", 13, enter=True).sees("Right.")


def test_only_the_page_that_sets_practice_fetches_what_draws_a_qr_code(site, visitor):
    teacher = visitor().open(f"{site.url}set-practice")
    teacher.press(teacher.page.get_by_role("checkbox", name="Venn diagrams"))
    teacher.sees("Copy the homework link")
    assert teacher.has(f".od-qr[aria-label$='{site.url}practice?skills=venn']")
    assert "segno" not in teacher.page.request.get(f"{site.url}practice/").text()


def test_a_class_file_is_read_or_the_page_says_how_to_save_it(site, visitor):
    files = TEACHER_FILES / "given"
    teacher = visitor().open(f"{site.url}lessons/2")
    work_through(teacher, 2, until="Your class’s own rolls (extra)")
    for name in ("libreoffice.ods", "hidden-sheet.xlsx"):
        teacher.upload((files / "old-excel.xls").read_bytes()).sees("save it as .xlsx or CSV")
        teacher.upload((files / name).read_bytes()).sees("80 rolls")


def test_inverted_dice_with_the_coach_and_saves_in_both_directions(site, server, visitor):
    player = visitor().open(f"{site.url}play/inverted-dice")
    player.choose("Player 2 is", "optimal").click("Start the game", "Roll", "Hint")
    player.sees("Final total, on average")
    player.choose("Goal", "master").sees("only the table for points")
    player.choose("Goal", "points").click("Score").sees("Round 2")
    player.reload().sees("Round 2")
    save = player.unfold("Options").download("Save to a file")
    served = visitor().open(f"{server.url}play/inverted-dice").upload(save).click("Roll")
    save = served.unfold("Options").download("Save to a file")
    player.upload(save).click("Replace it").sees("Roll 1 of 3")
    assert oddice.load_game(
        player.unfold("Options").download("Save to a file")
    ) == oddice.load_game(save)


def test_odicey_against_the_expert_and_then_with_the_host_gone(site, visitor):
    player, rng = visitor().open(f"{site.url}play/odicey"), random.Random(1)
    player.choose("Blue is", "expert").click("Start the game")
    for _ in range(4):
        player.move_in_odicey(rng)
    player.sees("Red, pick two dice")
    player.switch("Show chances").click("Hint").sees("Estimate")
    player.page.wait_for_selector("[data-kept]")
    site.stop()
    try:
        player.open(f"{site.url}play/odicey").sees("Red, pick two dice")
    finally:
        site.start()


def test_a_link_opens_the_chance_lab_and_a_reload_keeps_its_trials(site, visitor):
    link = f"{site.url}chance-lab{gallery()['Two reds from the bag'].fragment}"
    student = visitor().open(link).click("2,000 times").reload()
    student.sees("of 2,000 trials")
    student.click("Show me why").sees("The exact chance is 5/14")
    student.sees("Multiply along")


def test_a_link_opens_practice_whose_round_outlasts_a_reload(site, visitor):
    """The second visit goes through the service worker, which must keep the link's end."""
    link = f"{site.url}practice?skills=venn.tree&level=2"
    student = visitor().open(link).click("Start")
    asked = on_show(slip(student))
    student.page.wait_for_function("() => navigator.serviceWorker.controller")
    assert on_show(student.open(link)) == asked and asked[:2] == ("venn", 2)
    student.sees("Not yet.")


def test_only_the_language_in_use_is_fetched_and_it_works_offline(site, visitor):
    player, asked = visitor(locale="fr-FR"), set()
    player.context.on("request", lambda request: asked.add(request.url))

    def fetched():
        return set(re.findall(r"(?:languages/|index\.)(\w\w)\b", " ".join(asked)))

    player.open(f"{site.url}play/odicey/#here").sees(said("fr", "Start the game"))
    player.page.wait_for_selector("[data-kept]")
    assert (fetched(), player.page.url) == ({"fr"}, f"{site.url}play/odicey/#here")
    player.page.locator("form input[type=text]").first.fill("Zoé")
    pick(player, "de").sees("<b>Los</b>")
    assert player.page.locator("form input[type=text]").first.input_value() == "Zoé"
    assert fetched() == {"fr", "de"}
    pick(player, "fr")
    site.stop()
    try:
        player.open(f"{site.url}play/odicey").sees(said("fr", "Start the game"))
        player.page.click(".od-home")
        player.sees(said("fr", "Probability through play"))
    finally:
        site.start()
    player.page.goto(f"{site.url}lessons/1/worksheet/")
    player.sees(said("fr", "What is missing?"))
    pick(player, "es").sees(said("es", "What is missing?"))
    pick(player, "en").sees("What is missing?")


def files_with(folder, words):
    """Those inside our own wheels too, with their bytecode."""
    plain = (path for path in folder.rglob("*") if path.suffix in (".html", ".json", ".ipynb"))
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in plain}
    files |= {path.name: zlib.decompress(path.read_bytes()) for path in folder.glob("languages/*")}
    for path in folder.glob("runtime/**/oddice-*.zip"):
        with zipfile.ZipFile(path) as wheel:
            files |= {f"{path.parent.name}/{name}": wheel.read(name) for name in wheel.namelist()}
    return {name for name, content in files.items() if words.encode() in content}


def test_no_file_holds_notes_keys_or_a_labs_solutions(folder):
    assert files_with(folder, FROM_THE_NOTES) == files_with(folder, FROM_A_KEY) == set()
    assert files_with(folder, said("es", FROM_THE_NOTES)) == set()
    with_solutions = files_with(folder, "### END SOLUTION")
    assert {Path(name).name.partition(".")[0] for name in with_solutions} == {"exercises"}
    assert {path.name for path in folder.glob("lessons/*/*/")} == {"worksheet"}


def leaks(folder):
    """The lines of solutions and hidden tests that are in an article or a notebook."""

    def source(path):
        return "\n".join("".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"])

    whole = "\n".join(map(source, EXPLORATIONS))
    parts = re.compile(r"### BEGIN (?:SOLUTION|HIDDEN TESTS)\n(.*?)### END", re.DOTALL)
    lines = {line.strip() for part in parts.findall(whole) for line in part.splitlines()}
    secrets = {line for line in lines if len(line) > 15 and line not in parts.sub("", whole)}
    assert len(secrets) > 30
    pages = (BeautifulSoup(p.read_bytes(), "html.parser") for p in folder.glob("explore/**/*.html"))
    public = [*(page.text for page in pages), *map(source, folder.rglob("*.ipynb"))]
    return [line for line in secrets if any(line in one for one in public)]


def test_no_line_of_a_solution_or_a_hidden_test_is_on_the_site(folder):
    assert leaks(folder) == []


@pytest.mark.parametrize("notebook", EXPLORATIONS, ids=lambda path: path.stem)
def test_an_exploration_is_a_clean_article_that_fits_a_phone(notebook, site, visitor):
    reader = visitor(**PHONE)
    reader.page.goto(f"{site.url}explore/{notebook.name.partition('-')[0]}")
    html, words = reader.page.content(), reader.page.inner_text("article")
    litter = r"NotImplementedError|Warning|Box\(children|%\||<Figure|<Axes| at 0x|\\[a-z]{3}|\$"
    assert re.findall(litter, words) == []
    assert [one for one in (str(ROOT), sys.prefix, tempfile.gettempdir()) if one in html] == []
    pictures = reader.page.locator("article img").evaluate_all(
        "all => all.map((one) => one.naturalWidth > 0 && one.alt.length > 20)"
    )
    assert pictures and all(pictures) and reader.has(".highlight .kn")
    assert reader.page.evaluate("document.documentElement.scrollWidth") == 360
    with reader.page.expect_download() as download:
        reader.page.get_by_role("link", name="Download the notebook").click()
    assert download.value.suggested_filename == notebook.name
    assert download.value.path().read_bytes() == running.for_readers(notebook)


def test_a_french_reader_is_told_of_the_english_and_keeps_no_exploration(site, visitor):
    reader, told = visitor(locale="fr-FR"), said("fr", "The explorations are in English only.")
    reader.page.goto(site.url)
    reader.page.wait_for_selector("[data-kept]")
    for link in (said("fr", "Read the explorations"), "Build your own dashboard"):
        reader.page.get_by_role("link", name=link).click()
        reader.sees(told)
    reader.sees("For the live widget")
    assert reader.page.url == f"{site.url}explore/6/" and reader.has("article[lang=en]")
    assert reader.has(".od-hbox .od-track") and reader.has(".od-hbox img[alt^='A bar chart']")
    reader.inspect("an exploration")
    pick(reader, "es").sees(said("es", "The explorations are in English only."))
    kept = reader.page.evaluate(
        "async () => (await (await caches.open((await caches.keys())[0])).keys()).map((r) => r.url)"
    )
    assert kept and [url for url in kept if "explore" in url or "article" in url] == []


def test_a_first_visit_is_under_15_mb_and_jupyterlite_keeps_its_source(folder):
    page = BeautifulSoup((folder / "lessons/2/index.html").read_bytes(), "html.parser")
    job = json.loads(page.select_one("[data-job]")["data-job"])
    runtime = folder / job["runtime"]
    files = [*(runtime / name for name in job["files"]), *folder.glob("assets/*/*")]
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) < 15_000_000
    with zipfile.ZipFile(next(runtime.glob("oddice-*.zip"))) as wheel:
        assert (
            oddice.die.__doc__.splitlines()[0]
            in wheel.read("oddice/chance/distribution.py").decode()
        )


def test_every_other_page_opens(site, folder, visitor):
    guest = visitor()
    for file in sorted(folder.rglob("index.html")):
        route = file.relative_to(folder).as_posix().removesuffix("index.html")
        if not route.startswith(("lite/", "play/", "lessons/2/index", "marksheet")):
            assert guest.page.goto(site.url + route).ok
            if "data-job" in file.read_text():
                guest.settle()
            links = guest.page.locator("a").evaluate_all("links => links.map(link => link.href)")
            assert [link for link in links if serving.fetch(link)[0] != 200] == []


def test_jupyterlite_runs_a_notebook_and_leaves_the_offline_pages(site, visitor):
    guest = visitor(locale="es-MX").open(f"{site.url}explain")
    guest.page.wait_for_selector("[data-kept]")
    guest.page.goto(f"{site.url}lite/lab/index.html?path=lessons/2-fair-twenty-sided-die.ipynb")
    guest.page.get_by_text("| Idle").wait_for(timeout=120_000)
    guest.page.get_by_role("menuitem", name="Run", exact=True).click()
    guest.page.get_by_role("menuitem", name="Run All Cells", exact=True).click()
    guest.settle().fill(said("es", "The result is"), 0, enter=True)
    assert guest.has(".od-wrong") and guest.has(".od-prose .od-inline-dice")
    scopes = "navigator.serviceWorker.getRegistrations().then((all) => all.map((one) => one.scope))"
    assert guest.page.evaluate(scopes) == [f"{site.url}lite/"]
    site.stop()
    try:
        assert guest.open(f"{site.url}explain").has(".od-die-button")
    finally:
        site.start()


def test_a_failed_download_leaves_the_site_whole(folder, tmp_path, monkeypatch, capsys):
    before = {path: path.stat().st_mtime_ns for path in folder.rglob("*")}
    monkeypatch.setenv("ODDICE_HOME", str(tmp_path))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    assert main(["site", str(folder)]) == 1
    assert "left as it was" in capsys.readouterr().err
    assert {path: path.stat().st_mtime_ns for path in folder.rglob("*")} == before


@pytest.fixture
def quickly(monkeypatch):
    """The slow steps were shown to work by the first build."""

    def compile_nothing(what, command, cwd):
        if "Compiling" not in what:
            return run(what, command, cwd)
        (cwd / "pages").mkdir()
        return shutil.copy(cwd / "python_stdlib.zip", cwd / "pages")

    run = build.runtime.run
    monkeypatch.setattr(build.runtime, "run", compile_nothing)
    monkeypatch.setattr(build, "build_lite", lambda site, *_: (site / "lite").mkdir())
    monkeypatch.setattr(running, "run", run_once)


def test_a_failing_notebook_leaves_the_site_whole(folder, quickly, tmp_path, monkeypatch, capsys):
    before = {path: path.stat().st_mtime_ns for path in folder.rglob("*")}
    (tmp_path / "explore").mkdir()
    save(tmp_path / "explore/1-bad.ipynb", text("# Bad"), code("1 / 0"))
    monkeypatch.setattr(build.articles, "folder", lambda _: tmp_path)
    monkeypatch.setattr(build, "built_in", list)
    assert main(["site", str(folder)]) == 1
    assert capsys.readouterr().err.endswith(
        "The notebook 1-bad.ipynb failed, so the site was left as it was.\n"
        "Cell 2: ZeroDivisionError: division by zero\n"
    )
    assert {path: path.stat().st_mtime_ns for path in folder.rglob("*")} == before


def test_a_second_build_replaces_the_first_and_keeps_a_domain_name(folder, quickly):
    (folder / "CNAME").write_text("dice.example")
    (folder / "index.html").write_text("old")
    assert main(["site", str(folder), "--keys"]) == 0
    assert "lessons/1/notes/index.html" in files_with(folder, FROM_THE_NOTES)
    assert "lessons/1/key/index.html" in files_with(folder, FROM_A_KEY)
    assert any(name.endswith(".bin") for name in files_with(folder, said("es", FROM_THE_NOTES)))
    assert leaks(folder) == []
    with_keys = (folder / "sw.js").read_text()
    assert main(["site", str(folder)]) == 0
    assert files_with(folder, FROM_THE_NOTES) == files_with(folder, FROM_A_KEY) == set()
    # A new service worker drops the pages that browsers have kept.
    assert (folder / "sw.js").read_text() != with_keys
    assert "Probability through play" in (folder / "index.html").read_text()
    assert (folder / "CNAME").exists()


def test_a_step_is_read_aloud_and_its_term_explained(site, visitor):
    student = with_voices(visitor()).open(f"{site.url}lessons/2")
    assert "two, three, five, five and six" in heard(student)[1]
    student.click("result").sees("the sum of the faces that no die shows")
