"""A tab of real Chromium on the demo's page, used as a visitor would use it."""

import re
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

PATIENCE_MS = 60_000  # every wait is for a condition, so only a failure takes this long
expect.set_options(timeout=PATIENCE_MS)


class Tab:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator(".channel-message")
        self.box = page.locator("#channel-composer-input")
        self.person = page.get_by_label("Playing as")

    @classmethod
    @contextmanager
    def opened(cls, browser, address, width):
        """Open a tab, and check on closing it that it showed no passing fault and asked no other server."""
        phone = width < 600
        size = {"width": width, "height": 700}
        with browser.new_context(viewport=size, is_mobile=phone, has_touch=phone) as context:
            context.set_default_timeout(PATIENCE_MS)
            context.add_init_script(path=Path(__file__).with_name("watch.js"))
            page = context.new_page()
            errors, requests = [], []
            page.on("pageerror", lambda error: errors.append(error))
            context.on("request", lambda request: requests.append(request.url.removeprefix("blob:")))
            page.goto(address)
            tab = cls(page)
            tab.settle()
            yield tab
            tab.check_frames()
            assert not errors, errors
            assert not [url for url in requests if not url.startswith(address.partition("#")[0])]

    def settle(self):
        """Wait until the page has nothing in hand, and knows the commands."""
        self.page.wait_for_function(
            "() => window.simcordPreview?.ready && simcordPreview.commandPicker.catalog.state === 'ready'"
        )

    def check_frames(self):
        faults = self.page.evaluate("[...faults]")
        assert not faults, faults

    def reload(self):
        self.check_frames()
        self.page.reload()
        self.settle()

    def play_as(self, name):
        self.person.select_option(label=name)
        self.settle()

    def send(self, text):
        self.box.fill(text)
        self.box.press("Enter")
        self.settle()

    def button(self, label):
        """The newest button whose label starts that way."""
        return self.messages.get_by_role("button", name=re.compile(rf"^\W*{label}")).last

    def press(self, label):
        self.button(label).click()
        self.settle()

    def choose(self, label):
        """Pick from the newest menu."""
        self.page.locator(".select-trigger").last.click()
        self.page.locator(".select-list").get_by_role("option", name=label).first.click()
        self.settle()

    def expect_newest(self, text):
        """Wait until the newest message holds this text, with the channel scrolled to its end."""
        expect(self.messages.last).to_contain_text(text)
        self.settle()
        assert self.distance_from_end() < 2

    def expect_whole_live_message(self, text):
        """Wait for a live message with this text, all on screen from its first word down."""
        self.expect_newest(text)
        live, pictures = self.messages.last, self.page.locator(".attachment-image")
        parts = live.locator(".message-content, .attachment-image, .component-button, .select-trigger")
        for picture in live.locator(pictures).all():
            expect(picture).not_to_have_js_property("naturalWidth", 0)
        for part in parts.all():
            expect(part).to_be_in_viewport(ratio=0.99)
        assert live.locator(pictures).count() <= 1

    def expect_one_screen(self, result, question):
        """Wait for a live message with this question, on one screen with the whole result above it."""
        self.expect_whole_live_message(question)
        record = self.messages.nth(-2).locator(".message-content")
        expect(record).to_contain_text(result)
        expect(record).to_be_in_viewport(ratio=0.99)

    def distance_from_end(self):
        timeline = self.page.locator("#channel-timeline")
        return timeline.evaluate("(it) => it.scrollHeight - it.scrollTop - it.clientHeight")
