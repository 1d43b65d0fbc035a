"""The frames of random games can be drawn, whoever looks: no error, no missing message, no missing dock."""

from random import Random

import msgspec

from hako_engine.hako_onna import actions as do
from tests.browser.hako_onna import moments as at
from tests.engine.hako_onna.scenes import new_game
from tests.support.scale import amount

DRAW = """async ([mode, text]) => {
    const loaded = performance.getEntriesByType("resource").map(({name}) => name);
    const {mount} = await import(loaded.find((name) => name.endsWith("hako_onna/static/main.js")));
    const root = document.createElement("div");
    const screen = mount(root, {
        mode, players: [], name: (seat) => `Seat ${seat}`, preferences: {reducedMotion: true},
        openMenu() {}, act: async () => true, endActions: () => document.createElement("div"),
    });
    const history = [], faults = new Set();
    for (const frame of JSON.parse(text)) {
        history.push(...frame.events);
        screen.update({...frame, history, missed: 0});
        const phase = frame.view.phase.type;
        const asked = frame.legal.length > 0 && !frame.view.obvious;
        if (asked && !root.querySelector(".dock.yours")) faults.add(`No dock for ${phase}`);
        const odd = root.textContent.match(/.{0,30}(undefined|null|NaN|\\[object|the [.,]).{0,10}/);
        if (odd) faults.add(`${phase}: ${odd[0]}`);
    }
    screen.unmount();
    return [...faults];
}"""


def frames_of_a_random_game(seed):
    """For her, for one visitor and for the public: the first frame of each kind."""
    ours = {"pace": "swift", "night": "short", "table": "big"} if seed % 2 else {"pace": "untimed"}
    players = 3 + seed % 4 if seed % 2 else 3 + seed % 3
    game = new_game(players, seed, house="build", expansion=True, whereabouts=True, **ours)
    rng, frames = Random(seed), {"ghost": [], "a": [], "public": []}
    kinds = set()
    while True:
        for who, own in frames.items():
            legal, controls = ([], []) if who == "public" else (game.legal(who), game.controls(who))
            events = game.seen[who]
            kind = (who, type(game.phase), *(frozenset(map(type, things)) for things in (legal, events)))
            if events and kind not in kinds:
                kinds.add(kind)
                shown = {"view": game.view(who), "legal": legal, "controls": controls, "events": events}
                own.append({**shown, "outcome": game.state.outcome})
        if game.result:
            return frames
        game.forget()
        if asked := [who for who in game.waiting_for if game.legal(who)]:
            who = rng.choice(asked)
            game.play(who, rng.choice(game.legal(who)))
        else:
            game.expire()
        if traps := [control for control in game.controls("ghost") if isinstance(control, do.LayTrap)]:
            game.play("ghost", rng.choice(traps))


def test_every_kind_of_frame_of_a_random_game_is_drawn(studio, people):
    page = studio.show(people.phone("Aiko"), at.midnight(), "a").page
    for seed in range(amount(1, 40)):
        for who, frames in frames_of_a_random_game(seed).items():
            mode = "replay" if who == "public" else "player"
            assert page.evaluate(DRAW, [mode, msgspec.json.encode(frames).decode()]) == [], (seed, who)
