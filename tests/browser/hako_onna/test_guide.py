"""The guided first game, played from the home page by doing only what the screen says."""

from playwright.sync_api import expect

from tests.browser.hako_onna.player import Hands
from tests.support.scale import amount

SITE_SETTINGS = {"bot_seconds": 0, "time_scale": 0.05}


def follow(person):
    """One step, chosen from the screen alone. Returns the dock and the instruction that it saw."""
    page, hands = person.page, Hands(person)
    asking = ".yours:is([data-dock=flip], [data-dock=act], [data-dock=peek], [data-dock=finish])"
    dock = page.locator(f".hako:not(.pending) .dock:is({asking}, [data-dock=end])").get_attribute("data-dock")
    title, before = page.locator(".hako h1").inner_text(), person.view
    if dock == "end":
        return dock, title
    if dock == "flip":
        page.locator(".dock button.flip-card").first.click()
    elif dock != "act":
        hands.commit()
    elif title.startswith("Go to"):
        hands.map(page.locator(".house .lit").get_attribute("data-key")).commit()
    else:
        page.locator('.dock [data-key$="/1"]').click()
        hands.commit()
    person.until(lambda: person.view is not before)
    return dock, title


def test_a_visitor_who_follows_the_guide_lays_her_to_rest(site, people):
    ben = people.phone("Ben").open(f"{site.url}/games/hako-onna")
    ben.tap("Learn to be a visitor").sees("Three ways to win").tap("I am ready")
    ben.sees("Touch any face-down card").tap("Got it").sees_no("Touch any face-down card")
    told = []
    while (step := follow(ben))[0] != "end":
        told += [step[1]] if step[0] == "act" else []
    assert [title.split()[0] for title in told] == ["Look", "Go", "Go", "Go", "Look"]
    assert ben.view["outcome"]["result"] == "peace"
    expect(ben.page.get_by_role("log")).to_contain_text("Her bones are here")
    ben.tap("Skip the story").sees("A real game adds")


def test_the_ghost_is_guided_in_japanese_and_the_main_button_always_leads_on(site, people):
    aiko = people.phone("Aiko", locale="ja-JP").open(f"{site.url}/games/hako-onna")
    aiko.tap("ハコオンナの練習").sees("4手番しのげば勝ち")
    dock = aiko.page.locator(".hako:not(.pending) .dock")
    # A window closes by itself, and there is always something else to wait for.
    prompt = dock.and_(aiko.page.locator(".yours:not([data-dock=interrupt]), [data-dock=end]"))
    docks, far_enough = [], amount({"enter", "end"}, {"end"})
    while (name := prompt.get_attribute("data-dock")) not in far_enough:
        before = aiko.view
        docks.append(name)
        prompt.locator(".primary:not([aria-disabled])").click()
        aiko.until(lambda before=before: aiko.view is not before or dock.get_attribute("data-dock") == "aim")
    assert docks[:6] == ["code", "weakness", "first_power", "bones", "first_room", "hide"]
