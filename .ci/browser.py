"""Uses reports as a reader would, in Chromium and Firefox, wide and on a phone. Usage: browser.py PATH-TO-ERRAND

Every check also fails on a console error, a network request, or a page wider than its window.
"""

import csv
import io
import json
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

from playwright.sync_api import expect, sync_playwright

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
MARKUP = "=</script><script>console.error(1)</script><img/src=x>\"'&amp;%_\\"
WIDTHS = (1280, 380)
A4_POINTS = (595, 842)


def program(name):
    return shutil.which(name) or sys.exit(f"{name} is not on PATH")


def output(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def write_trips(path):
    """Parsed trips to places that a search can confuse."""
    places = ["atlantic-theatre-company"] * 2 + ["theater", "gym", "library"]
    with path.open("w") as out:
        for number in range(12 * len(places)):
            place = places[number % len(places)]
            words = [
                ("I", "PRON", 2, "nsubj"),
                ("go", "VERB", 0, "root"),
                ("to", "ADP", 5, "case"),
                ("the", "DET", 5, "det"),
                (place, "NOUN", 2, "obl"),
                ("to", "PART", 7, "mark"),
                ("buy", "VERB", 2, "advcl"),
                ("ticket", "NOUN", 7, "obj"),
                (MARKUP, "SYM", 2, "punct"),
            ]
            out.write(f"# newdoc id = {number}{MARKUP}\n")
            for at, (form, tag, head, relation) in enumerate(words, 1):
                out.write(f"{at}\t{form}\t{form}\t{tag}\t_\t_\t{head}\t{relation}\t_\t_\n")
            out.write("\n")


def write_marked_up_stories(path):
    """Stories whose names and topic are markup."""
    stories = sorted((FIXTURES / "stories/restaurant").glob("*.txt"))
    records = [{"id": f"{MARKUP}{story.stem}", "topic": MARKUP, "text": story.read_text()} for story in stories]
    path.write_text("".join(json.dumps(record) + "\n" for record in records))


def make_reports(folder):
    write_marked_up_stories(folder / "markup.jsonl")
    write_trips(folder / "trips.conllu")
    vectors = ["--vectors", FIXTURES / "vectors/minilm-64d.txt.zst"]
    runs = {
        "stories": [FIXTURES / "stories"],
        "no-text": [FIXTURES / "stories", "--no-text"],
        "places": [FIXTURES / "blogs", "--gold", FIXTURES / "gold/places.tsv", *vectors],
        "markup": [folder / "markup.jsonl", "--by", "topic"],
        "made-up": [folder / "trips.conllu", *vectors],
    }
    for name, arguments in runs.items():
        output(sys.argv[1], "run", "--quiet", *arguments, "-o", folder / name)


class Reader:
    """One window, with the reports in `folder`."""

    def __init__(self, page, folder):
        self.page = page
        self.folder = folder
        self.heading = page.locator("h1")
        self.search = page.get_by_role("searchbox")

    def open(self, report, address=""):
        self.page.goto("about:blank")
        self.page.goto((self.folder / report / "report.html").as_uri() + address)
        self.check_width()

    def check_width(self):
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), self.page.url

    def follow(self, link):
        """Clicks the first such link, and waits for its view."""
        self.heading.evaluate("heading => heading.id = 'left'")
        link.first.click()
        expect(self.page.locator("#left")).to_have_count(0)
        self.check_width()

    def link(self, name):
        return self.page.locator("main").get_by_role("link", name=name)

    def open_restaurant(self, report="stories"):
        self.open(report, "#search/restaurants")
        self.follow(self.page.locator(".results a"))
        expect(self.page.locator(".script")).to_be_visible()

    def save(self, button):
        """The file that a button saves. Firefox's driver reports no download, so the folder is watched."""
        downloads = self.folder / "downloads"
        before = set(downloads.iterdir())
        self.page.get_by_role("button", name=button).first.click()
        deadline = time.monotonic() + 30
        while time.monotonic() < deadline:
            self.page.wait_for_timeout(100)
            new = set(downloads.iterdir()) - before
            if new and all(path.suffix not in (".part", ".crdownload") and path.stat().st_size for path in new):
                return new.pop().read_text(encoding="utf-8-sig")
        raise AssertionError(f"{button} saved nothing")

    def printed(self):
        """The number of A4 pages that the view prints on, and their text."""
        pdf = self.folder / "printed.pdf"
        self.page.pdf(path=pdf, format="A4", prefer_css_page_size=True)
        about = output(program("pdfinfo"), pdf)
        size = re.search(r"Page size: +([\d.]+) x ([\d.]+)", about).groups()
        assert all(abs(float(side) - a4) < 3 for side, a4 in zip(size, A4_POINTS, strict=True)), size
        text = output(program("pdftotext"), "-layout", pdf, "-")
        return int(re.search(r"Pages: +(\d+)", about)[1]), " ".join(text.split())


@contextmanager
def reading(browser, folder, width):
    page = browser.new_page(viewport={"width": width, "height": 600})
    faults = []
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url.startswith(folder.as_uri()) or faults.append(request.url))
    yield Reader(page, folder)
    assert not faults, faults
    page.close()


def search_forgives(reader):
    reader.open("made-up")
    first = reader.page.locator(".results a").first
    for typed in ("libraries", "The Library", "libary", "Libr", "village library"):
        reader.search.fill(typed)
        expect(first).to_have_text("library")
    for typed, found in [("the gym", "gym"), ("theatre", "theater"), ("buying tickets", "buy ticket")]:
        reader.search.fill(typed)
        expect(first).to_have_text(found)
    reader.search.fill("zeppelin")
    expect(reader.page.locator(".lead")).to_contain_text("Nothing on this page")
    reader.page.evaluate("history.back()")
    expect(reader.heading).to_have_text("trips.conllu")


def views_have_addresses(reader):
    page = reader.page
    reader.open("places", "#places")
    last = page.locator("tbody a").last
    name = last.inner_text()
    reader.follow(last)
    expect(reader.heading).to_have_text(name, ignore_case=True)
    assert page.evaluate("scrollY") == 0
    address = page.evaluate("location.hash")
    page.evaluate("history.back()")
    expect(reader.heading).to_have_text("Places")
    expect(last).to_be_in_viewport()
    reader.open("places", address)
    expect(reader.heading).to_have_text(name, ignore_case=True)
    page.reload()
    expect(reader.heading).to_have_text(name, ignore_case=True)
    for wrong in ("#place/nowhere", "#%", "#constructor", "#story/x", "#place/library/x/y"):
        reader.open("places", wrong)
        expect(reader.heading).to_have_text("Not on this page")


def every_kind_of_link_leads_to_a_view(reader):
    for report in ("stories", "no-text", "places", "markup"):
        reader.open(report)
        waiting, seen = ["#"], set()
        while waiting:
            links = reader.page.evaluate(
                """address => { history.replaceState(null, "", address); dispatchEvent(new Event("hashchange"));
                   return [...document.links].map(link => link.getAttribute("href")); }""",
                waiting.pop(),
            )
            reader.check_width()
            assert not re.search(r"Not on this page|undefined|NaN|\[object", reader.page.inner_text("main"))
            for link in links:
                kind = (link.split("/")[0], link.count("/"))
                if kind not in seen:
                    seen.add(kind)
                    waiting.append(link)
        assert len(seen) >= 6, seen


def a_step_leads_to_its_story(reader):
    page = reader.page
    reader.open_restaurant()
    row = page.locator(".script li", has_text="order").first
    stories = int(re.match(r"\d+", row.locator(".measure").text_content())[0])
    step = row.locator("a").get_attribute("href")
    reader.follow(row.locator("a"))
    for more in page.locator(".quotes + .more").all():
        more.click()
    assert len(set(page.locator(".quotes cite").all_inner_texts())) == stories
    quote = page.locator(".quotes li", has=page.locator("mark", has_text="order")).first
    word = quote.locator("mark").first.inner_text()
    reader.follow(quote.locator("cite a"))
    expect(page.locator(f'.current a[href="{step}"] mark').first).to_have_text(word)
    expect(page.locator(".current")).to_be_in_viewport()

    reader.open_restaurant()
    reader.follow(page.locator("h3:text('Least typical') + ul a"))
    unsaid = page.locator("section", has_text="Left unsaid").locator("a").first.get_attribute("href")
    expect(page.locator(f'.story a[href="{unsaid}"]')).to_have_count(0)


def an_answer_leads_to_all_its_sentences(reader):
    page = reader.page
    reader.open("places", "#place/library")
    counts = [int(count) for count in page.locator("table").first.locator("td.number").all_inner_texts()]
    assert counts == sorted(counts, reverse=True)
    expect(page.locator(".lead")).to_contain_text(f"going there {sum(counts)} times")
    reader.follow(page.locator("tbody a"))
    expect(page.locator(".quotes li")).to_have_count(counts[0])
    expect(page.locator(".quotes mark").first).to_contain_text("library")


def a_saved_script_renders_by_itself(reader):
    page = reader.page
    reader.open_restaurant()
    name = unquote(page.evaluate("location.hash").removeprefix("#scenario/"))
    steps = page.locator(".script a").all_text_contents()
    assert [row["Who does what"] for row in csv.DictReader(io.StringIO(reader.save("Save CSV")))] == steps
    svg = reader.save("Save SVG")
    scripts = reader.folder / "stories/script.errand"
    assert svg == output(sys.argv[1], "export", scripts, "--scenario", name, "--format", "svg")
    (reader.folder / "saved.svg").write_text(svg, encoding="utf-8")
    page.goto((reader.folder / "saved.svg").as_uri())
    lines = page.evaluate("""[...document.querySelectorAll("text")].map(text => {
        const box = text.getBBox(), whole = document.documentElement.viewBox.baseVal;
        const isInside = box.x + box.width <= whole.width && box.y + box.height <= whole.height;
        return [text.textContent, box.width > 0 && isInside];
    })""")
    assert all(is_inside for _, is_inside in lines), lines
    assert all(step in "".join(text for text, _ in lines) for step in steps)


def views_print_whole(reader):
    page = reader.page
    reader.open_restaurant()
    steps = page.locator(".script a").all_text_contents()
    pages, text = reader.printed()
    assert pages <= 3 and "Save" not in text and "#scenario/" in text, text
    assert all(step in text for step in steps), text
    reader.open("places", "#scores")
    cells = page.locator("th, td:first-child").all_text_contents()
    _, text = reader.printed()
    assert all(word in text for cell in cells for word in cell.split()), text


def the_keyboard_is_enough(reader):
    keyboard = reader.page.keyboard
    reader.open("places")
    reader.page.locator("h1").focus()
    keyboard.press("/")
    keyboard.type("libraries")
    keyboard.press("ArrowDown")
    expect(reader.page.locator(":focus")).to_have_text("library")
    keyboard.press("ArrowUp")
    keyboard.press("Enter")
    expect(reader.heading).to_have_text("Library")
    expect(reader.heading).to_be_focused()
    keyboard.press("Tab")
    keyboard.press("Tab")
    keyboard.press("Enter")
    expect(reader.page.locator(".quotes li").first).to_be_visible()


def words_stay_text(reader):
    page = reader.page
    reader.open("markup", "#scenarios")
    assert [row["Scenario"] for row in csv.DictReader(io.StringIO(reader.save("Save CSV")))] == [f"'{MARKUP}"]
    reader.follow(reader.link(MARKUP))
    expect(reader.heading).to_have_text(MARKUP)
    reader.follow(page.locator(".excerpts a"))
    expect(reader.heading).to_contain_text(MARKUP)
    reader.open("made-up", "#place/gym")
    reader.follow(page.locator("tbody a"))
    expect(page.locator("blockquote").first).to_contain_text(MARKUP)


def no_text_still_shows_scripts(reader):
    reader.open("stories")
    expect(reader.page.locator("main")).to_contain_text("This page quotes the corpus")
    reader.open_restaurant("no-text")
    reader.follow(reader.page.locator(".excerpts a"))
    expect(reader.page.locator(".steps li").first).to_be_visible()
    expect(reader.page.locator("blockquote, .story, cite")).to_have_count(0)


CHECKS = [
    search_forgives,
    views_have_addresses,
    every_kind_of_link_leads_to_a_view,
    a_step_leads_to_its_story,
    an_answer_leads_to_all_its_sentences,
    a_saved_script_renders_by_itself,
    views_print_whole,
    the_keyboard_is_enough,
    words_stay_text,
    no_text_still_shows_scripts,
]


def browsers(playwright, downloads):
    chromium = {"executable_path": program("chromium"), "args": ["--disable-background-networking"]}
    yield playwright.chromium.launch(**chromium, downloads_path=downloads)
    # This channel drives an unpatched Firefox through WebDriver BiDi.
    firefox = {"executable_path": program("firefox-esr"), "channel": "moz-firefox"}
    yield playwright.firefox.launch(**firefox, downloads_path=downloads)


def main():
    expect.set_options(timeout=30_000)
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        make_reports(folder)
        (folder / "downloads").mkdir()
        for browser in browsers(playwright, folder / "downloads"):
            for width in WIDTHS:
                for check in CHECKS:
                    with reading(browser, folder, width) as reader:
                        check(reader)
                print(f"browser: {len(CHECKS)} checks pass in {browser.browser_type.name} at {width} pixels")
            browser.close()


if __name__ == "__main__":
    main()
