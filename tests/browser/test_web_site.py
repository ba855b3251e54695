"""The web example as a folder of static files, in Chromium and in Firefox."""

import os
import socket
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from helpers import EXAMPLES, ROOT
from marionette_driver.marionette import Marionette
from playwright.sync_api import expect
from programs import lacking, program
from usability import small_targets, violations
from web_example import downloaded, serving, settled, tap

import subdivision_core as sub


class PlainHost(SimpleHTTPRequestHandler):
    """It knows no type of file that is newer than JavaScript."""

    def guess_type(self, path):
        types = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
        return types.get(path.rpartition(".")[2], "application/octet-stream")


def build(folder, *paths):
    path = os.pathsep.join([*map(str, paths), os.environ.get("PYTHONPATH", "")])
    command = [sys.executable, EXAMPLES / "web" / "build_site.py", folder]
    env = os.environ | {"PYTHONPATH": path}
    return subprocess.run(command, env=env, capture_output=True, text=True, check=False)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Built with Fenland as `pip install -e` leaves it, and served below the host's root."""
    program("npm")
    host, installed = tmp_path_factory.mktemp("host"), tmp_path_factory.mktemp("installed")
    (about := installed / "subdivision_fenland-1.0.dist-info").mkdir()
    needs = ["iniconfig", "flask; sys_platform != 'emscripten'", "numpy; extra == 'bots'"]
    fields = ["Name: subdivision-fenland", "Version: 1.0", *(f"Requires-Dist: {n}" for n in needs)]
    (about / "METADATA").write_text("\n".join(fields))
    (about / "entry_points.txt").write_text("[subdivision]\nfenland = subdivision_fenland\n")
    (about / "direct_url.json").write_text(f'{{"url": "{ROOT.as_uri()}"}}')
    (about / "RECORD").write_text("".join(f"{about.name}/{f.name},,\n" for f in about.iterdir()))
    built = build(host / "game", installed, EXAMPLES / "plugins" / "fenland")
    if "npm could not fetch" in built.stderr:
        lacking(built.stderr)
    assert built.returncode == 0, built.stderr
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(PlainHost, directory=host))
    with serving(server) as url:
        yield SimpleNamespace(url=f"{url}/game/", folder=host / "game")


def test_the_build_takes_only_what_a_browser_needs_and_overwrites_nothing_else(site, tmp_path):
    with ZipFile(site.folder / "packages.zip") as packages:
        names = packages.namelist()
        assert not any(ROOT.as_uri().encode() in packages.read(name) for name in names)
    tops = {name.partition("/")[0] for name in names}
    assert {"subdivision_core", "subdivision_fenland.py", "attrs", "iniconfig"} <= tops
    assert not tops & {"numpy", "flask"}

    (mine := tmp_path / "index.html").write_text("mine")
    assert "holds other files" in build(tmp_path).stderr
    assert mine.read_text() == "mine"


def test_a_plugin_is_played_in_both_languages_and_is_there_after_a_reload(phone, site):
    asked = []
    phone.context.on("request", lambda request: asked.append(request.url))
    phone.route("**/worker.js", lambda route: route.abort(), times=1)
    phone.goto(f"{site.url}?lang=zh-TW")
    expect(phone.locator("#trouble")).to_contain_text("無法載入")
    phone.tap("#retry")
    expect(phone.locator("#loading")).to_contain_text("正在載入")
    tap(settled(phone), "#open-new")
    phone.select_option("#variant", "fenland:fenland")
    tap(settled(phone), "#start", "#hint", "#choices button", "#take", "#end", "#choices button")
    expect(phone.locator("#rules")).to_contain_text("風車")
    tap(phone, "#board [role=button]")
    assert (violations(phone), small_targets(phone)) == ([], [])
    tap(phone, "a[lang=en]")
    expect(phone.locator("#heading")).to_contain_text("turn 2")
    before = phone.locator("main").inner_text()

    phone.goto(site.url)
    assert settled(phone).locator("main").inner_text() == before
    tap(phone, "#open-share")
    assert (violations(phone), small_targets(phone)) == ([], [])
    assert '"variant": "fenland:fenland"' in downloaded(phone, "#download")
    tap(phone, "#share [data-close]", "#open-saved")
    phone.set_input_files("#file", EXAMPLES / "position.json")
    totals = [str(each.total) for each in sub.load_position(EXAMPLES / "position.json").scores()]
    expect(phone.locator("#sheet tr").last.locator("td")).to_have_text(totals)
    assert f"{site.url}packages.zip" in asked
    assert [url for url in asked if not url.startswith((site.url, "blob:"))] == []


@pytest.fixture
def firefox(tmp_path):
    """Playwright drives only its own build of Firefox, so this one has Mozilla's driver."""
    binary = program("firefox-esr", "firefox")
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    files = {"workspace": str(tmp_path), "gecko_log": str(tmp_path / "gecko.log")}
    browser = Marionette(bin=binary, headless=True, port=port, **files)
    try:
        browser.start_session()
        browser.timeout.implicit = 180
        browser.set_window_rect(width=500, height=900)
        yield browser
    finally:
        browser.cleanup()


def test_a_turn_by_touch_in_firefox(site, firefox):
    def find(selector):
        return firefox.find_element("css selector", f"body[aria-busy=false] {selector}")

    firefox.navigate(site.url)
    for selector in ("#choices button", "[data-highlight=D4]", "#end"):
        finger = firefox.actions.sequence("pointer", "finger", {"pointerType": "touch"})
        finger.pointer_move(0, 0, origin=find(selector)).pointer_down().pointer_up().perform()
    assert "turn 2" in find("#heading").text
    assert "zone on D4" in find("#story").get_property("textContent")
    assert not find("#trouble").is_displayed()
