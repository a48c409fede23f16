"""The demo's page in real Chromium, at the width of a phone."""

try:
    from playwright.sync_api import expect
except ImportError:
    expect = None  # the chromium fixture says what is missing

UNREADABLE = {
    "/fight": "There is no /fight command",
    "/init fight": "/init is followed by one of:",
    "/init add name:Imp colour:red": "has no option “colour”",
    "/init add name:Imp name:Elf": "“name” is given twice",
    "/init add name:Imp count:<b>3</b>": "not “<b>3</b>”",
    "/init show repost:maybe": "takes one of True, False",
    "/init start rules:chess": "takes one of chart",
    "/init gm member:@Nobody": "takes one of @GM, @Alex, @Sam, @Kit, @Noor",
    "/init gm member:@everyone": "@Kit, @Noor, not “@everyone”",
    "/sheet share name:Imp with:@Nobody": "@Noor, @everyone,",
    "/init next\n/init next": "one at a time",
}


def test_an_exchange_and_pasted_commands(serve):
    tab = serve("fight")()
    page = tab.page
    tab.choose("Ash")
    tab.play_as("Alex")
    tab.press("Parry")
    tab.expect_newest("Ash is up")

    tab.play_as("GM")
    tab.send("/init add name:Goblin count:3 hp:12 armor:Vest 30 AR 12")
    tab.send("`/init show repost:True`")
    page.get_by_label("Pinned messages").first.click()
    expect(page.locator(".pins")).to_contain_text("Goblin ×3")
    page.get_by_label("Close pinned messages").click()
    tab.send("/roll 2D6+3")
    expect(tab.messages.filter(has_text="used /roll").first).to_contain_text("2D6+3")

    before = tab.messages.count()
    for text, explanation in UNREADABLE.items():
        tab.send(text)
        expect(page.locator(".unreadable-command")).to_contain_text(explanation)
        expect(tab.box).to_have_value(text)
    assert tab.messages.count() == before

    tab.send("/init gm member:@Sam")
    expect(tab.messages.filter(has_text="@Sam is now the GM")).to_have_count(1)
    expect(page.locator(".message-author").filter(has_not_text="Meleebot")).to_have_count(0)
    expect(page.locator('a[href*="discord.com"]')).to_have_count(0)

    tab.send("/map show")
    picture = tab.messages.filter(has_text="used /map show").locator(".media-lightbox-trigger")
    picture.hover()
    expect(page.locator(".file-download:visible")).to_have_count(0)

    private = page.locator(".message-ephemeral-note")
    expect(private.first).to_be_attached()
    tab.play_as("Sam")
    tab.reload()
    expect(tab.person.locator("option:checked")).to_have_text("Sam")
    expect(private).to_have_count(0)

    page.evaluate("() => { import('/app.js').then((app) => { window.picker = app.commandPicker; }); }")
    page.wait_for_function("() => window.picker?.entries()")
    assert page.evaluate(COMMANDS_THAT_OVERFLOW) == []


def test_a_newcomer_reads_a_stat_block_from_a_message_and_shares_it(serve):
    tab = serve("fight")()
    tab.play_as("Noor")
    tab.send("Sable\nHit Points: 30\nAttacks per Melee: 6")
    tab.press("Apps")
    tab.press("Save as character")
    tab.send("/sheet share name:Sable with:@Kit")
    tab.expect_newest("Sable is now shared with @Kit")


def test_a_sheet_is_shared_with_a_role_and_with_everyone(serve):
    tab = serve("fight")()

    def sheets_of(person):
        tab.play_as(person)
        tab.send("/sheet list")
        return tab.messages.filter(has_text="used /sheet list").last

    tab.play_as("Noor")
    for name in ("Sable", "Wren"):
        tab.send(f"/sheet create name:{name}")
    tab.send("/sheet share name:Sable with:@Players")
    tab.expect_newest("Sable is now shared with @Players")
    tab.send("/sheet share name:Wren with:@everyone")
    tab.expect_newest("Wren is now shared with everyone")

    expect(sheets_of("Kit")).to_contain_text("Sable")
    without_the_role = sheets_of("GM")
    expect(without_the_role).to_contain_text("Wren")
    expect(without_the_role).not_to_contain_text("Sable")


def test_roles_and_everyone_are_suggested_with_the_members(serve):
    tab = serve("fight")()
    suggestions = tab.page.locator(".command-suggestion-label")
    tab.send("/sheet create name:Sable")
    for typed, picked, named in (("@every", "everyone", "everyone"), ("pla", "Players", "@Players")):
        tab.send("/sheet share name:Sable with:")
        expect(suggestions).to_contain_text(["Kit", "Players", "everyone"])
        tab.page.keyboard.type(typed)
        expect(suggestions).to_have_text([picked])
        suggestions.click()
        tab.page.locator("#send-message").click()
        tab.expect_newest(f"Sable is now shared with {named}")


def test_the_live_message_fits_a_phone_and_shows_its_chart(serve):
    tab = serve("crowd")()
    tab.expect_whole_live_message("Goblin 1 is up")
    tab.press("All attack")
    tab.choose("Ash")
    tab.play_as("Alex")
    tab.expect_whole_live_message("One answer for all")
    tab.choose("Parry each")
    tab.expect_whole_live_message("is up on 12")
    tab.play_as("GM")
    tab.send("/attack target:Goblin 1 roll:15")  # entered, so that it cannot miss
    tab.expect_whole_live_message("Goblin 1, Ash rolled")


def test_a_caster_and_a_save_fit_a_phone(serve):
    tab = serve("caster")()
    tab.play_as("Sam")
    tab.expect_whole_live_message("Bryn is up")
    tab.choose("Cinder Fan on Cutthroat (all 2)")
    expect(tab.messages.filter(has_text="Bryn uses Cinder Fan on Cutthroat 1 and")).to_have_count(1)
    tab.play_as("GM")
    tab.send("/init edit who:Drowned Tollman hidden:False")
    tab.play_as("Alex")
    tab.expect_whole_live_message("Ash and Bryn, save against the horror of Drowned Tollman")
    tab.press("Save")
    tab.expect_whole_live_message("Bryn needs 12")


# Opens each command with all its options, in one call since there are dozens.
COMMANDS_THAT_OVERFLOW = """() => {
  const picker = window.picker;
  const offScreen = (selector) => {
    const box = document.querySelector(selector).getBoundingClientRect();
    return box.left < 0 || box.top < 0 || box.right > 390 || box.bottom > 700;
  };
  const overflows = () => ["#send-message", ".command-context-close"].some(offScreen);
  return picker.entries().filter((entry) => {
    picker.select(entry);
    const atFirst = overflows();
    entry.options.forEach((option) => picker.drafts.add(option.name));
    picker.render();
    return atFirst || overflows();
  }).map((entry) => entry.invocation);
}"""


def test_edits_deletions_and_follow_ups_reach_every_tab(serve):
    open_tab = serve("relay")
    phone, desktop = open_tab(), open_tab(1280)
    desktop.play_as("Bo")

    phone.press("Pass")
    for tab in (phone, desktop):
        tab.expect_newest("Leg 4 is live")
        expect(tab.messages.nth(-2)).to_contain_text("Leg 3 is done")
    desktop.press("Drop")
    for tab in (phone, desktop):
        tab.expect_newest("Leg 5 is live")
        expect(tab.messages.filter(has_text="Leg 4")).to_have_count(0)

    phone.press("More…")
    phone.press("Form…")
    phone.choose("Bo")
    phone.page.get_by_role("button", name="Done").click()
    phone.page.get_by_text("Sprint").click()
    phone.page.get_by_label("Shout").fill("<b>Go</b>")
    desktop.press("Pass")
    phone.page.get_by_role("button", name="Submit").click()
    expect(phone.messages.filter(has_text="Bo Sprint <b>Go</b>")).to_have_count(1)
    desktop.expect_newest("Leg 7 is live")
    expect(desktop.messages.filter(has_text="Sprint")).to_have_count(0)
    phone.expect_newest("Leg 7 is live")

    for leg, place in ((8, ".message-content"), (9, ".embed-card")):
        phone.messages.last.locator(place).get_by_role("button", name="/leg run").click()
        expect(phone.page.locator(".command-chip")).to_be_focused()
        phone.page.keyboard.press("Enter")
        phone.expect_newest(f"Leg {leg} is live")

    phone.messages.last.get_by_role("button", name="/leg run").first.click()
    phone.page.get_by_label("Cancel the command").click()
    expect(phone.box).to_have_value("")

    desktop.expect_newest("Leg 9 is live")
    desktop.messages.last.hover()
    desktop.page.mouse.wheel(0, -5000)
    expect(desktop.messages.first).to_be_in_viewport()
    phone.press("Pass")
    expect(desktop.page.locator("#new-messages")).to_be_visible()
    expect(desktop.messages.first).to_be_in_viewport()


def test_pilots_and_volleys_fit_a_phone(serve):
    tab = serve("mecha")()
    tab.send("/attack target:Teo volley:3 roll:14")
    tab.play_as("Sam")
    tab.expect_whole_live_message("to hit you with a volley of 3")
    tab.press("Block")
    tab.play_as("Alex")
    tab.expect_whole_live_message("Cannon 20/20")
    tab.choose("Cannon burst")
    tab.expect_whole_live_message("Cannon burst")
    tab.press("Mode")
    tab.choose("Walker")
    tab.expect_whole_live_message("Walker mode")
    tab.send("/attack target:Corsair roll:1")
    tab.play_as("GM")
    tab.press("Pass")
    tab.expect_whole_live_message("Cannon burst 12/20")


def test_a_countdown_and_orders_on_a_phone(serve):
    tab = serve("squad")()
    tab.send("/map remove")
    tab.send("/init auto who:Goblin, Archer")
    tab.send("/rules set act_after:120")
    tab.send("/init begin")
    tab.play_as("Alex")
    tab.expect_whole_live_message("I answer for you in 2 hours")
    tab.press("Orders")
    tab.page.get_by_role("button", name="Submit").click()
    expect(tab.messages.filter(has_text="has orders: attack Goblin")).to_have_count(1)


def test_a_firefight_and_a_brawl_fit_a_phone(serve):
    tab = serve("on_foot")()
    tab.choose("Shoot at point blank")
    tab.expect_whole_live_message("at point blank")
    tab.send("/attack who:Bruiser target:Okoro roll:8")
    tab.expect_whole_live_message("Parry and strike")
    tab.send("/entangle roll:19")
    tab.send("/attack who:Okoro target:Vesper style:disarm roll:18")
    tab.press("Take it")
    tab.expect_whole_live_message("Rifle is on the ground")
    tab.press("Pick up")
    expect(tab.messages.filter(has_text="Vesper picks up Rifle")).to_have_count(1)


def test_a_scene_is_played_on_a_phone(serve):
    tab = serve("scene")()
    expect(tab.button("Check…")).to_be_in_viewport()
    tab.send("/check skill:Perception who:party against:8")
    tab.expect_newest("roll Perception against 8")
    for person in ("Alex", "Sam"):
        tab.play_as(person)
        tab.press("Roll")
    tab.play_as("GM")
    tab.send("/party wait time:3 days care:True")
    tab.expect_newest("3 days")


def test_a_mapped_exchange_and_a_casters_turn_each_fit_one_screen(serve):
    tab = serve("fight")()
    tab.press("Attack Ash")
    tab.play_as("Alex")
    tab.expect_one_screen("Bridge Troll attacks Ash", "to hit you")
    tab.press("Take it")
    tab.expect_one_screen("Ash takes", "Ash is up")
    expect(tab.messages.last.locator(".attachment-image")).to_have_count(1)
    tab.press("Pass")
    tab.play_as("Sam")
    tab.expect_one_screen("Ash spends an action", "Bryn is up")
    expect(tab.button("Cast…")).to_be_in_viewport()


def test_an_area_on_a_mob_fits_one_screen(serve):
    tab = serve("mob")()
    tab.play_as("Sam")
    tab.expect_one_screen("Round 1", "Bryn is up")
    tab.choose("Ember Burst")
    tab.expect_whole_live_message("would catch Goblin 1–10")
    tab.press("Cast it")
    tab.play_as("GM")
    tab.expect_one_screen("Each of Goblin 1–10 takes", "Goblin 1 is up")
