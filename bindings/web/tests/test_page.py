"""Tests that apply to every view: size, accessibility, narrow screens, history and hosting."""

import functools
import http.server
import threading

import pytest
from driving import HAND, PACKAGE, PAGE, taps
from playwright.sync_api import expect

AXE = (PACKAGE / "node_modules" / "axe-core" / "axe.min.js").read_text(encoding="utf-8")
OWN_TURN = f"view=advise&v=3&teams=yes&taps={HAND} opener:4 move:6x6"
TRUCO = "view=advise&v=3&game=truco&match=yes&taps=opener:2 vira:Ko hand:Qe hand:Jc hand:6p"
# Each state is a URL fragment, the buttons to click there, and the element that appears last.
STATES = [
    ("", [], ".uses"),
    ("view=advise", [], ".grid"),
    ("view=advise", ["#as-it-lies"], "dialog"),
    ("view=practice", ["#rules"], "dialog"),
    (f"{TRUCO}&players=4&signals=yes", [], ".signals"),
    (f"{TRUCO} move:refuse&score=11x11&iron=sighted", [], ".finale"),
    (OWN_TURN, [], ".advice"),
    (OWN_TURN, ["#why"], ".holders"),
    (f"{TRUCO} move:3e", [], ".advice"),
    (f"{TRUCO} move:raise move:accept move:3e move:Qe move:3o move:Jc", [], ".review"),
    (f"{TRUCO} move:raise move:refuse", ["#review"], "dialog"),
    ("seed=1&games=20k", ["#more summary", "#play", "#show-samples"], "#samples"),
    ("seed=1&games=2k&by=opener,last", ["#play", "#replay button"], ".replay"),
    ("view=check", [], ".file"),
]


def reached(visit, state, **options):
    address, buttons, last = state
    page = visit(address, **options)
    for button in buttons:
        page.click(button)
    page.wait_for_selector(last)
    return page


def test_the_page_is_under_three_and_a_half_megabytes():
    assert PAGE.stat().st_size < 3_500_000


@pytest.mark.parametrize("state", STATES)
def test_nothing_serious_hinders_access(visit, state):
    page = reached(visit, state)
    page.add_script_tag(content=AXE)
    # Only colours differ in the dark, so only the rules about colour run again.
    colour_rules = {"runOnly": ["color-contrast", "link-in-text-block"]}
    for scheme, rules in [("light", {}), ("dark", colour_rules)]:
        page.emulate_media(color_scheme=scheme)
        options = {"preload": False, "resultTypes": ["violations"], **rules}
        found = page.evaluate("async (options) => (await axe.run(options)).violations", options)
        serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
        assert [(fault["id"], fault["nodes"][0]["html"]) for fault in serious] == []


@pytest.mark.parametrize("state", STATES)
def test_a_narrow_screen_with_large_text_needs_no_scrolling_sideways(visit, state):
    page = reached(visit, state, width=320, locale="pt-BR")
    page.evaluate("document.documentElement.style.fontSize = '150%'")
    assert page.evaluate("document.documentElement.scrollWidth") == 320


@pytest.mark.parametrize("address", ["", "view=practice", "view=simulate"])
def test_tabs_and_tools_are_large_enough_for_a_finger(visit, address):
    page = visit(address, width=320, height=568, locale="pt-BR")
    for button in page.locator(":is(header, .toolbar, #start) button").all():
        box = button.bounding_box()
        assert min(box["width"], box["height"]) >= 44 and box["y"] + box["height"] <= 568


def test_the_licences_are_in_the_page(visit):
    page = visit()
    page.click(".licences summary")
    shown = page.inner_text(".licences pre")
    for name in ["../../LICENSE", "../../THIRD-PARTY-NOTICES.txt", "node_modules/preact/LICENSE"]:
        assert (PACKAGE / name).read_text(encoding="utf-8").strip() in shown


def test_without_scripts_it_says_that_an_iphone_needs_a_link(browser):
    with browser.new_page(
        java_script_enabled=False, viewport={"width": 360, "height": 640}
    ) as page:
        page.goto(PAGE.as_uri())
        expect(page.locator("#no-script")).to_contain_text("ask the sender for a link")
        expect(page.locator("#no-script")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_an_old_browser_is_told_so_and_nothing_else(visit):
    page = visit(script="delete window.DecompressionStream")
    expect(page.locator("#old-browser")).to_be_visible()
    expect(page.locator("#app")).to_be_empty()


def test_back_returns_to_the_last_view_and_a_run_leaves_the_table_alone(visit):
    page = visit(OWN_TURN)
    before = taps(page)
    page.click("#home")
    page.click("#to-simulate")
    page.check("#run [value=truco]")
    page.wait_for_url("**view=simulate&game=truco**")
    page.go_back()
    page.go_back()
    expect(page.locator(".advice")).to_be_visible()
    assert taps(page) == before
    page.goto(PAGE.as_uri())
    assert taps(page) == before


class RedirectingHost(http.server.SimpleHTTPRequestHandler):
    """A host that redirects /index.html to its folder, and counts the pages that it sends whole."""

    pages_sent = 0

    def do_GET(self):
        if self.path != "/index.html":
            return super().do_GET()
        self.send_response(308)
        self.send_header("Location", "./")
        return self.end_headers()

    def log_request(self, code="-", size="-"):
        RedirectingHost.pages_sent += self.path == "/" and code == 200


def test_the_hosted_page_is_fetched_once_and_then_works_offline(browser):
    handler = functools.partial(RedirectingHost, directory=PAGE.parent / "site")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            page = browser.new_page()
            address = f"http://127.0.0.1:{server.server_port}/"
            page.goto(f"{address}index.html")
            page.evaluate("navigator.serviceWorker.ready")
            manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
        finally:
            server.shutdown()
    assert manifest["errors"] == []
    assert "standalone" in manifest["data"]
    assert RedirectingHost.pages_sent == 1
    for path in ["", "index.html"]:
        page.goto("about:blank")
        page.goto(f"{address}{path}#{OWN_TURN}")
        expect(page.locator(".advice")).to_be_visible()
    page.close()
