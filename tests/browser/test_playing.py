"""Playing in a real browser, by touch, on a phone 390 pixels wide."""

import os
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import turnwright as tw
from tests.kernel.conftest import install  # noqa: F401
from tests.league import helpers as league
from tests.matches import helpers as matches
from tests.support.plugins import EXAMPLES
from tests.support.terminal import ENTER, Terminal
from tests.support.toy import Hooks, toy_with
from turnwright_web.league import browsers
from turnwright_web.league.services import access
from turnwright_web.matches.services import playing, reading

# Short matches, unless TURNWRIGHT_TEST_WHOLE_MATCHES is set.
ROUNDS = {"warrior-owls": 3, "tree-hunters": 4, "vankor-wars": 2, "homestead": 3, "warcraft": 1}
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("#position *")]
  .filter((each) => each.checkVisibility())
  .filter((each) => [...each.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()))
  .map((each) => parseFloat(getComputedStyle(each).fontSize) * (each.getScreenCTM?.().a ?? 1)))"""


class Phone:
    def __init__(self, page, url):
        self.page, self.url, self.seconds = page, url, count()

    def sign_in(self, player):
        self.page.context.add_cookies(
            [{"name": browsers.COOKIE, "value": access.issue(player, by=None), "url": self.url}]
        )

    def open(self, match, name="Ada"):
        self.sign_in(league.player(name))
        self.page.goto(f"{self.url}/me/matches/{match}/")
        return self.page

    def tap(self, target):
        """A second later than the last, by the page's clock, so that it is no double tap."""
        self.page.clock.set_fixed_time(datetime(2030, 1, 1, tzinfo=UTC) + timedelta(seconds=next(self.seconds)))
        target.tap()
        self.page.wait_for_selector("#position:not([aria-busy=true])")

    def press(self, name):
        self.tap(self.page.get_by_role("button", name=name, exact=True))

    def tap_something(self, stream):
        """On the table where it can, and otherwise on a button."""
        offered = self.page.evaluate("[...document.querySelectorAll('#options .btn')].map((b) => b.dataset.option)")
        keys = list(filter(None, offered))
        if not keys:
            return self.press("Play it")
        key = stream.choice(keys)
        on_table = self.page.locator(f'.token[data-key="{key}"], .playing-card[data-key="{key}"]')
        if not on_table.count():
            on_table = self.page.locator(f'.space:not(:has(.token)) [data-key="{key}"]')
        return self.tap((on_table if on_table.count() else self.page.locator(f'[data-option="{key}"]')).last)

    def play_to_the_end(self):
        stream, smallest, taps = Random(1), 99, 0
        while self.page.get_attribute("#position", "data-status") == "running":
            if self.page.locator("#options").count():
                self.tap_something(stream)
                taps += 1
            else:
                matches.work()
                self.page.wait_for_selector("#options, #outcome")
            if taps % 8 == 1:
                smallest = min(smallest, self.page.evaluate(SMALLEST_TEXT))
                assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
            expect(self.page.locator("#trouble")).to_be_hidden()
        expect(self.page.locator("#outcome")).to_be_visible()
        assert 11 <= smallest < 99


@pytest.fixture
def phone(browser, live_server):
    """Fails the test on a script error, or if the page asks another host for anything or has anything blocked."""
    context = browser.new_context(viewport={"width": 390, "height": 760}, has_touch=True, is_mobile=True)
    context.set_default_timeout(30_000)
    expect.set_options(timeout=30_000)
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("request", lambda request: request.url.startswith((live_server.url, "data:")) or faults.append(request.url))
    page.on("console", lambda message: "Content Security" not in message.text or faults.append(message.text))
    yield Phone(page, live_server.url)
    context.close()
    assert not faults


def owls(seats="Ada Bo"):
    return matches.start(seats, game="warrior-owls", seed=1)


def space(page, name):
    return page.locator(f'.ground[data-key="space:{name}"]')


@pytest.mark.parametrize("game", ROUNDS)
def test_a_game_is_played_to_its_end_by_taps_alone(phone, game):
    options = {} if os.environ.get("TURNWRIGHT_TEST_WHOLE_MATCHES") else {"round-limit": ROUNDS[game]}
    match = matches.start("Ada bot:greedy", game=game, seed=1, options=options)
    page = phone.open(match)
    phone.play_to_the_end()
    assert page.locator(".surface .token").count() > 1
    assert [
        found["id"] for found in Axe().run(page).response["violations"] if found["impact"] in ("serious", "critical")
    ] == []


@pytest.mark.parametrize("example", ["tic-tac-toe", "sealed-tricks"])
def test_a_released_plugin_without_a_tabletop_is_played_to_its_end(phone, install, monkeypatch, example):  # noqa: F811
    monkeypatch.syspath_prepend(EXAMPLES / example)
    (game,) = __import__("turnwright_" + example.replace("-", "_")).games()
    install(game)
    phone.open(matches.start("Ada" + " bot:random" * (game.min_players - 1), game=game.id, seed=1))
    phone.play_to_the_end()


def test_a_challenge_is_made_accepted_played_undone_and_resigned(phone):
    page, ada, bo = phone.page, league.player("Ada"), league.player("Bo")
    phone.sign_in(ada)
    page.goto(f"{phone.url}/me/")
    page.get_by_role("link", name="Play online").tap()
    page.get_by_label("Game").select_option("warrior-owls")
    page.get_by_label("Against").select_option("Bo")
    page.get_by_role("button", name="Start").tap()
    expect(page.locator("#notices")).to_contain_text("once it is accepted by Bo")
    match = page.url.split("/")[-2]
    playing.answer_challenge(match, bo, accepts=True)
    expect(page.locator("#question")).to_contain_text("15 of each")
    phone.tap(space(page, "moon"))
    expect(page.locator(".ground.option")).to_have_count(12)
    phone.tap(space(page, "hall"))
    expect(page.locator("#question")).to_have_text("Waiting for Bo.")
    playing.move(match, bo, "place wind forge")
    expect(page.locator(".changed .label")).to_have_text(["forge", "wind"])
    playing.undo(match, bo)
    phone.press("Agree to the undo")
    page.get_by_text("Plan ahead").tap()
    page.get_by_label("Your next moves").fill("place moon hall\nfly away")
    phone.press("Save the plan")
    for _ in range(2):
        playing.move(match, bo, "place mist limb")
    expect(page.locator("#notices")).to_contain_text("Your plan stopped")
    page.get_by_text("Resign", exact=True).tap()
    phone.press("Yes, resign")
    expect(page.locator("#question")).to_have_text("Won by Bo")


def test_a_move_that_rolls_asks_once_and_an_answer_can_be_switched(phone, install):  # noqa: F811
    match = matches.start("Ada Bo")
    page = phone.open(match)
    phone.press("step")
    phone.press("roll")
    expect(page.locator("#question")).to_have_attribute(
        "data-picked", "roll. This can’t be taken back: it rolls, draws or reveals something."
    )
    assert reading.show(match)["version"] == 1
    phone.press("Play it")
    page.get_by_text("Standing answers").tap()
    phone.tap(page.get_by_label("Never answer"))
    shown = reading.show(match, league.player("Ada"))
    assert (shown["version"], shown["answers"][0]["on"]) == (2, True)


def test_a_double_tap_a_stale_tap_and_a_lost_reply_each_play_once_and_say_so(phone, install):  # noqa: F811
    match = matches.start("Ada Bo")
    page = phone.open(match)
    page.clock.set_fixed_time(datetime(2029, 1, 1, tzinfo=UTC))
    box = page.get_by_role("button", name="step").bounding_box()
    page.touchscreen.tap(box["x"] + 9, box["y"] + 9)
    page.wait_for_selector('#position[data-version="1"]')
    page.touchscreen.tap(box["x"] + 9, box["y"] + 9)
    expect(page.locator("#trouble")).to_contain_text("counted once")
    assert reading.show(match)["version"] == 1

    page.route("**/?seen=*", lambda route: route.fulfill(status=204))
    playing.move(match, league.player("Ada"), "step")
    phone.press("end")
    expect(page.locator("#trouble")).to_contain_text("already moved on")
    assert reading.show(match)["version"] == 2

    page.route("**/matches/*/", lambda route: route.fetch() and route.abort(), times=1)
    phone.press("step")
    expect(page.locator("#trouble")).to_contain_text("No answer came")
    phone.press("Send again")
    expect(page.locator("#trouble")).to_be_hidden()
    assert reading.show(match)["version"] == 3


def test_the_keyboard_alone_makes_moves(phone):
    match = owls("Ada bot:greedy")
    page = phone.open(match)
    for version in (2, 4):
        for key in ("Tab", "Enter", "Tab", "Tab", "Enter"):
            page.keyboard.press(key)
        page.wait_for_selector(f'#position[data-version="{version}"]')
    assert "Ada puts an Evil owl at stars and a Good owl in attic." in matches.texts(reading.log(match))


def test_a_plugins_words_and_icons_run_no_script(phone, install):  # noqa: F811
    attack = '"><img src=x onerror="window.owned=1"></script><script>window.owned=1</script>'
    icon = '<svg xmlns="http://www.w3.org/2000/svg" onload="top.owned=1"><image href="http://example.invalid/a"/></svg>'

    class Hostile(Hooks):
        @tw.hook
        def tabletop(self, match, seat):
            return tw.Tabletop(
                kinds={attack: tw.Kind(attack, attack, symbol=attack, icon=icon, tone=attack)},
                owners=[tw.Owner(attack, attack, attack, {attack: attack})],
                spaces=[tw.Space(attack, 0, 0, shape=attack, terrain=attack, note=attack)],
                pieces=[tw.Piece(attack, attack, 0)],
                cards=[tw.Card(attack, attack, attack, place=attack, kind=attack)],
                dice=[tw.Dice(attack, [20], 0, attack)],
                backdrop=icon,
            )

    install(toy_with(hooks=Hostile(), rules=f"{attack} [x](javascript:alert(1)) ![x](http://example.invalid/b)"))
    page = phone.open(matches.start("Ada Bo"))
    page.locator(".surface .token").dispatch_event("click")
    expect(page.locator("#about")).to_contain_text(attack)
    assert not page.locator("#position img").count() and not page.evaluate("window.owned")
    page.get_by_role("link", name="Rules").tap()
    expect(page.locator(".prose")).to_contain_text("onerror")
    assert not page.locator(".prose :is(img, a, script)").count()


def test_a_terminal_plays_a_browser(phone, make_cli):
    match, bo = matches.start("Ada Bo", game="tree-hunters", seed=1, options={"round-limit": 2}), league.player("Bo")
    cli = make_cli("bo", database=None)
    cli("login", phone.url, "--code", access.invite(bo, by=None).code)
    page, stream = phone.open(match), Random(1)
    with Terminal(cli, "play", match) as terminal:
        while not (shown := reading.show(match, bo))["result"]:
            if shown["moves"]:
                terminal.wait_for(f"round {shown['round']} of", "▸Bo")
                terminal.send("pass", ENTER)
                page.wait_for_selector(f'#position[data-version="{shown["version"] + 1}"]')
            else:
                phone.tap_something(stream)
        terminal.wait_for("The match is over")
    expect(page.locator("#outcome")).to_be_visible()
