"""A player's browser."""

from playwright.sync_api import expect

SMALL, PHONE, SIDEWAYS, LAPTOP = (320, 568), (390, 844), (667, 375), (1280, 720)
MILLISECONDS_TO_WAIT = 20_000  # long, for a busy machine; a test that passes does not wait so long

expect.set_options(timeout=MILLISECONDS_TO_WAIT)


class Phone:
    """One browser, with its own storage. ``phone["#clock"]`` finds a part of its page."""

    def __init__(self, browser, size=PHONE, **options):
        usual = {"has_touch": size != LAPTOP, "reduced_motion": "reduce"}
        viewport = {"width": size[0], "height": size[1]}
        self.context = browser.new_context(viewport=viewport, **usual | options)
        self.context.set_default_timeout(MILLISECONDS_TO_WAIT)
        self.errors = []
        self.context.on("weberror", lambda it: self.errors.append(it.error))
        self.page = self.context.new_page()

    def __getitem__(self, selector):
        return self.page.locator(selector).filter(visible=True)

    def open(self, address, room=None):
        self.page.goto("about:blank")  # a change of room alone would not load the page
        self.page.goto(f"{address}#{room}" if room else address)
        return self

    def join(self, name):
        self.page.fill("[name=name]", name)
        self["#enter"].click()
        return self

    def take_over(self, guest, address=None):
        """Come back to a guest's seat, as a browser that has their token does."""
        address = address or guest.evening.address
        self.page.goto(f"{address}look")
        self.page.evaluate("it => localStorage.setItem(...it)", [guest.room, guest.token])
        self.open(address, guest.room)
        expect(self["#play-here, #open-menu"]).to_be_visible()
        if self["#play-here"].count():  # the guest's own page is still there
            self["#play-here"].click()
        expect(self["#open-menu"]).to_be_visible()
        return self

    def watch(self, address, room):
        self.open(address, room)["#watch"].click()
        expect(self["#open-menu"]).to_be_visible()
        return self

    def sees(self, screen):
        """Wait until a screen is shown, and takes taps."""
        expect(self.page.locator("body")).to_have_attribute("data-screen", screen)
        expect(self.page.locator("#screens")).not_to_have_attribute("aria-disabled", "true")
        return self

    def pick(self, *places):
        for at in places:
            self[".place"].nth(at).click()

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.wait_for_drawing()

    def wait_for_drawing(self):
        self.page.evaluate(
            "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )

    def row_of(self, name):
        return self[".seat"].filter(has=self.page.get_by_text(name, exact=True))

    @property
    def room(self):
        return self.page.url.partition("#")[2]

    @property
    def hand(self):
        return self[".place .name"].all_inner_texts()
