"""The page kit by itself, on a page that has nothing else."""

import pytest
from playwright.sync_api import expect

LOAD = """async () => {
    const loaded = performance.getEntriesByType("resource").map(({name}) => name);
    const dom = loaded.find((name) => name.endsWith("/kit/dom.js"));
    window.kit = await import(dom.replace("/kit/dom.js", "/kit.js"));
    window.root = kit.h("div", {id: "root"});
    document.querySelector("main").replaceChildren(root);
}"""
# Chrome puts elements in the place of each text. Safari and Firefox change the text where it is.
TRANSLATORS = {
    "wrapping": """(text) => text.replaceWith(kit.h("font", {}, text.data.toUpperCase()))""",
    "rewriting": "(text) => { text.data = text.data.toUpperCase(); }",
}
TRANSLATE = """() => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    texts.filter((text) => text.parentElement.translate).forEach(TRANSLATOR);
}"""
DRAW = """([thing, mood]) => kit.fill(
    root, "look: ", kit.h("p", {class: mood}, kit.h("bdi", {}, "Aiko"), " holds ", kit.h("b", {}, thing)),
)"""


@pytest.fixture
def page(site, people):
    page = people.phone("Aiko").open(site.url).page
    page.evaluate(LOAD)
    return page


@pytest.mark.parametrize("translator", TRANSLATORS.values(), ids=TRANSLATORS)
def test_a_translation_stays_until_its_text_changes(page, translator):
    root = page.locator("#root")
    page.evaluate(DRAW, ["a key", "calm"])
    page.evaluate(TRANSLATE.replace("TRANSLATOR", translator))

    page.evaluate(DRAW, ["a key", "afraid"])
    assert root.text_content() == "LOOK: Aiko HOLDS A KEY"
    expect(root.locator("p")).to_have_class("afraid")

    page.evaluate(DRAW, ["a doll", "afraid"])
    assert root.text_content() == "LOOK: Aiko HOLDS a doll"


def test_fill_puts_back_what_was_taken_out_behind_its_back(page):
    page.evaluate(DRAW, ["a key", "calm"])
    page.evaluate("root.replaceChildren()")
    page.evaluate(DRAW, ["a key", "calm"])
    assert page.locator("#root").text_content() == "look: Aiko holds a key"


def test_a_memo_is_described_again_only_when_an_input_changes_or_its_element_is_new(page):
    page.evaluate("""() => {
        let times = 0;
        window.draw = (input, mood) => {
            const memo = kit.memo(kit.h("p", {class: mood}), [input], () => [`${input} ${++times}`]);
            kit.fill(root, input ? memo : kit.h("p", {}, "plain"));
            return root.innerHTML;
        };
    }""")
    assert page.evaluate("draw('key', 'calm')") == '<p class="calm">key 1</p>'
    assert page.evaluate("draw('key', 'afraid')") == '<p class="afraid">key 1</p>'
    assert page.evaluate("draw('doll')") == "<p>doll 2</p>"
    assert page.evaluate("draw()") == "<p>plain</p>"
    assert page.evaluate("draw('doll')") == "<p>doll 3</p>"
    assert page.evaluate("root.replaceChildren(), draw('doll')") == "<p>doll 4</p>"


def test_a_sheet_holds_the_keyboard_and_escape_hands_it_back_one_sheet_at_a_time(page):
    page.evaluate("""() => {
        const opener = (name, ...content) =>
            kit.h("button", {onclick: () => kit.openSheet(name, ...content)}, name);
        kit.fill(root, opener("First", opener("Second")));
    }""")
    for name in ("First", "Second"):
        page.get_by_role("button", name=name).press("Enter")
        expect(page.locator("body > :not([inert])")).to_have_count(1)
        for _ in range(5):
            page.keyboard.press("Shift+Tab")
            assert page.locator(f":focus:not(dialog[aria-label={name}], [aria-label={name}] *)").count() == 0
    for name, left in (("Second", 1), ("First", 0)):
        page.keyboard.press("Escape")
        expect(page.locator("dialog")).to_have_count(left)
        expect(page.get_by_role("button", name=name)).to_be_focused()
    assert page.locator("[inert]").count() == 0


def test_a_phones_back_closes_one_sheet_at_a_time_and_a_sheet_draws_its_memos(page):
    # An Escape that the page does not handle is a desktop's close request, as Back is a phone's.
    page.evaluate("""() => {
        addEventListener("keydown", (event) => event.stopPropagation(), {capture: true});
        for (const name of ["First", "Second"]) kit.openSheet(name, kit.memo(kit.h("p"), [], () => [name]));
    }""")
    for left in (["First", "Second"], ["First"]):
        expect(page.locator("dialog p")).to_have_text(left)
        page.keyboard.press("Escape")
    expect(page.locator("dialog, [inert]")).to_have_count(0)


def test_a_held_enter_presses_once(page):
    page.evaluate("""() => {
        kit.fill(root, kit.h("button", {onclick: () => root.append("+")}, "Go"));
        root.firstChild.focus();
    }""")
    for _ in range(3):
        page.keyboard.down("Enter")
    assert page.locator("#root").text_content() == "Go+"


def test_a_new_prompt_takes_no_tap_until_it_can_have_been_seen_but_a_race_takes_any(page):
    page.evaluate("""() => kit.fill(root, kit.h("button", {onclick: () => root.append("+")}, "Go"))""")
    box = page.locator("#root button").bounding_box()
    page.clock.install(time=0)
    page.clock.pause_at(1000)

    def answers(question, after_ms):
        page.evaluate("question => new kit.Prompt().show(question)", {"key": "k", "text": "Go?", **question})
        page.clock.run_for(after_ms)
        page.mouse.click(box["x"] + 5, box["y"] + 5)
        page.clock.run_for(1000)
        return page.locator("#root").text_content().count("+")

    assert answers({"urgent": True}, after_ms=200) == 0
    assert answers({"urgent": True}, after_ms=250) == 1
    assert answers({"race": True}, after_ms=0) == 2


def test_a_prompt_that_can_wait_shows_on_the_open_sheet_and_loses_nothing(page):
    page.evaluate("""() => {
        kit.openSheet("Chat", kit.h("input", {value: "half a li"}));
        window.asking = new kit.Prompt();
        asking.show({key: "flip", text: "Flip a card"});
        asking.show({key: "act", text: "Your action"});
    }""")
    expect(page.locator("dialog .sheet-call")).to_have_text(["Your action"])
    expect(page.locator("dialog input")).to_have_value("half a li")
    page.get_by_role("button", name="Your action").click()
    expect(page.locator("dialog")).to_have_count(0)
