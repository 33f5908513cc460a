"""The report and the server, in a real Chromium."""

import json
import re
import shutil
import subprocess
import sys
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect, sync_playwright
from support import CYCLE, long_function

from paydown.feedback.store import Store

MARKUP = "</script><img src=x onerror=alert(1)>"
FILES = CYCLE | {
    "shop/price.py": CYCLE["shop/price.py"].replace("cart.total()", f'cart.total("{MARKUP}")'),
    "app/main.py": "import app.view\napp.view.f()\nimport shop.cart",
    "app/view.py": "import app.main",
    "app/long.py": long_function(80),
}


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if program is None:
        pytest.skip("the browser tests need Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])


@pytest.fixture
def page(browser):
    """Fails the test on any error in the console, and on any request that leaves the page or its server."""
    tab, problems = browser.new_page(), []
    tab.set_default_timeout(10_000)
    tab.on("pageerror", lambda error: problems.append(error))
    tab.on("console", lambda message: message.type == "error" and problems.append(message.text))
    tab.on(
        "request",
        lambda request: (
            re.match(r"file:.*\.html|http://127\.0\.0\.1:", request.url) or problems.append(request.url)
        ),
    )
    yield tab
    tab.close()
    assert not problems


def open_report(page, repo, *options):
    file = repo.root.parent / "report.html"
    assert repo.run("--format", "html", "--output", file, *options).status == 0
    page.goto(file.as_uri())


@pytest.fixture
def server(repo):
    repo.commit(FILES | {f"m{n}.py": long_function(30 + 2 * n) for n in range(10)})
    command = [sys.executable, "-m", "paydown", "serve", repo.root, "--rater", "one"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()


def test_filter_sort_and_follow_a_link(page, repo):
    repo.commit(FILES)
    open_report(page, repo)
    page.get_by_role("link", name="findings", exact=True).click()
    rows = page.locator("tbody tr")
    expect(rows).to_have_count(4)
    page.get_by_role("button", name="Smell").click()
    expect(rows.first).to_contain_text("complex class")
    page.get_by_label("Any smell").select_option("tangle")
    page.get_by_label("Search").fill("SHOP")
    page.reload()
    expect(rows).to_have_count(1)
    rows.get_by_role("link").press("Enter")
    expect(page.locator(".edge.cut")).to_have_count(1)
    expect(page.locator("main")).to_contain_text("Cutting 1 dependency on 1 line leaves no cycle")
    expect(page.locator(".bars")).to_contain_text("number of elements: 2")
    expect(page.get_by_label("Changes by quarter")).to_be_visible()


def test_drill_down(page, repo):
    repo.commit(FILES)
    open_report(page, repo, "--trend")
    page.locator(".treemap .folder > a", has_text="app/").click()
    expect(page.locator(".treemap .tile")).to_have_count(3)
    page.locator(".tile.shade4").click()
    expect(page.locator("tbody")).to_contain_text("app.long.work")
    page.get_by_role("link", name="architecture").click()
    page.locator(".matrix a", has_text="shop").click()
    expect(page.locator(".matrix .alert")).to_have_count(1)
    page.get_by_role("link", name="trend").click()
    expect(page.locator("table")).to_contain_text("2020-09")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX file names")
def test_markup_stays_text(page, repo):
    name = "<b onclick='x'>\"&amp;"
    open_report(page, repo.write(FILES | {f"{name}/__proto__.py": long_function(90)}))
    expect(page.locator(".entries")).to_contain_text("__proto__")
    expect(page.locator(".treemap")).to_contain_text(name)
    page.get_by_role("link", name="shop.cart and shop.price").click()
    expect(page.locator("main")).to_contain_text(MARKUP)
    expect(page.locator("img, [onclick]")).to_have_count(0)


def test_a_clean_project_explains_its_empty_views_in_both_themes(page, repo):
    open_report(page, repo.write({"a.py": "x = 1"}))
    light = page.locator("body").evaluate("body => getComputedStyle(body).backgroundColor")
    page.get_by_role("button", name="Light or dark").click()
    expect(page.locator("body")).not_to_have_css("background-color", light)
    for view, text in (
        ("findings", "There are none"),
        ("architecture", "no architectural smell"),
        ("trend", "--trend"),
        ("finding", "No such"),
    ):
        page.goto(f"{page.url.partition('#')[0]}#/{view}")
        expect(page.locator("main")).to_contain_text(text)


def test_rate_by_keyboard_and_retrain(page, repo, server):
    page.goto(server)
    expect(page.locator(".entries a").first).to_be_visible()
    before = page.locator(".entries a").all_inner_texts()
    page.get_by_role("link", name="rate", exact=True).click()
    # The overview has several headings, and stays until a question comes.
    expect(page.locator("main h2")).to_have_count(1)
    for _ in range(12):  # this rater minds only the shorter methods
        heading = page.locator("main h2").inner_text()
        length = re.search(r"m(\d)\.work", heading)
        page.keyboard.press(str(5 - int(length[1]) // 2) if length else "1")
        expect(page.locator("main h2")).not_to_have_text(heading, use_inner_text=True)
    assert [each.rater for each in Store(repo.root).load().ratings] == ["one"] * 12
    page.get_by_role("button", name="Retrain").click()
    expect(page.get_by_role("status")).to_contain_text("Adopted")
    expect(page.locator(".badge.moved").first).to_be_visible()
    assert page.locator(".entries a").all_inner_texts() != before


def test_compare_and_accept(page, repo, server):
    page.goto(f"{server}#/compare")
    left = page.locator(".pair h2").first.inner_text()
    page.keyboard.press("ArrowLeft")
    expect(page.locator("main")).to_contain_text("nothing left")
    (comparison,) = Store(repo.root).load().comparisons
    assert comparison.worse == "first" and comparison.finding.name.partition(",")[0] in left
    page.get_by_role("link", name="findings").click()
    page.get_by_role("link", name="shop.cart and 1 more").click()
    page.get_by_label("Reason").fill("1 concept")
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_contain_text("Accepted debt")
    feedback = Store(repo.root).load()
    assert [each.reason for each in feedback.acceptances] == ["1 concept"] and not feedback.ratings


def test_the_server_refuses_strangers(repo, server):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def status(path, body=None, **headers):
        try:
            return opener.open(
                urllib.request.Request(server + path, body and json.dumps(body).encode(), headers)
            ).status
        except urllib.error.HTTPError as error:
            return error.code

    token = {
        "X-Paydown-Token": re.search(r'paydown-token" content="(.+?)"', opener.open(server).read().decode())[
            1
        ]
    }
    rating = {"id": repo.analyze().findings[0].id, "rating": 3}
    assert status("", Host="other.example") == status("", **{"Sec-Fetch-Site": "cross-site"}) == 403
    assert (
        status("api/rate", rating)
        == status("api/rate", rating, Origin="http://other.example", **token)
        == 403
    )
    assert (
        status("api/rate", rating | {"rating": 9}, **token)
        == status("api/rate", rating | {"id": "x"}, **token)
        == 400
    )
    assert not Store(repo.root).load().ratings
    assert status("api/rate", rating, **token) == 200
