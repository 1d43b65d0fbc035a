"""Plays Hako Onna through the page: each action is made by touching what a person would touch."""

SMALL = ".room, .site, .visually-hidden *"
"""Targets that may be under 44 px, because "The house in words" or the dock offers the same."""


class Hands:
    def __init__(self, person):
        self.person, self.page = person, person.page

    def tap(self, within, *keys):
        for key in keys:
            self.person.taps += 1
            self.page.locator(f'{within} [data-key="{key}"]:not([aria-disabled])').last.click()
        return self

    def agree(self, label):
        self.person.tap(label)

    def close_sheet(self):
        self.person.close_sheet()

    def settle(self):
        self.page.locator(".hako:not(.pending)").wait_for()

    def dock(self, *keys):
        return self.tap(".dock", *keys)

    def map(self, *rooms):
        return self.tap(".house", *rooms)

    def hand(self, key):
        return self.tap(".hand", key)

    def sheet(self, *keys):
        return self.tap("dialog[open]", *keys)

    def commit(self):
        return self.dock("commit")

    def aim(self, action):
        if "shadow" in action:
            return self.dock(action["shadow"]).commit()
        if "room" in action:
            return self.map(action["room"]).commit()
        if self.page.locator(".dock[data-dock=aim]").count():
            return self.dock(f"slot-{action.get('slot', 'undefined')}").commit()
        return self


def _lay_board(hands, action, game):
    cell = "{floor} {x} {y}".format(**action)
    here = [place for place in game["phase"]["places"] if "{floor} {x} {y}".format(**place) == cell]
    hands.map(cell).dock(*["turn"] * here.index(action)).commit()


def _close_peek(hands, action):
    if "leave" in action or "face_up" in action:
        take = "true" if action.get("take") else "undefined"
        hands.dock("more").sheet(f"close-{take}-{action.get('leave', 'undefined')}")
    elif action.get("take"):
        hands.commit()
    else:
        hands.dock("put_back")


def _interrupt(hands, action, legal):
    several = sum(other.get("power") == action["power"] for other in legal) > 1
    hands.dock(
        f"power-{action['power']}" + (f"-{action.get('item', 'undefined')}" if several else "")
    ).commit()


def _at_the_cards(hands, key):
    """Before a safe flip the dock offers the action itself, and the cards are under More."""
    if hands.page.locator(".dock.yours").get_attribute("data-dock") == "flip":
        hands.dock(key)
    else:
        hands.dock("more").sheet(key)


def _lay_trap(hands, action):
    place = action.get("shadow", action.get("room"))
    if place:
        room = place.partition("/")[0]
        hands.map(room).dock(action.get("shadow", f"{room}/1"))
    else:
        hands.dock("traps")
    hands.sheet(f"trap-{action['power']}-{action['on']}-{place or action.get('seat', 'any')}")


def _make(hands, action, game):
    side = game["her_side"]
    may_withdraw = game["phase"]["type"] == "her_scream" and side and not side["hand"] and any(side["slots"])
    if may_withdraw and action["type"] in ("scream", "skip"):
        hands.dock("withdraw")  # Or the page would pass over her next step.
    match action:
        case {"type": "lay_board"}:
            _lay_board(hands, action, game)
        case {"type": "pick_item", "item": card} | {"type": "choose_weakness", "weapon": card}:
            hands.dock(card).commit()
        case {"type": "choose_code", "code": code}:
            hands.dock(*code).commit()
        case {"type": "use_power", "door": door}:
            hands.dock("power-3").commit().map(*door).commit()
        case {"type": "keep_power" | "set_power" | "use_power", "power": power}:
            hands.dock(f"power-{power}").commit()
        case {"type": "withdraw_power", "slot": slot}:
            hands.dock(f"power-{side['slots'][slot]}").commit()
        case {"type": "place_bones", "shadow": shadow}:
            hands.map(shadow.partition("/")[0]).dock(shadow).commit()
        case {"type": "flip", "card": card}:
            _at_the_cards(hands, f"{card} down")
        case {"type": "pass" | "use_drops" as instead}:
            _at_the_cards(hands, instead)
        case {"type": "go", "room": room} if {"type": "step", "room": room} in hands.person.legal:
            hands.dock("more").sheet(room)
        case {"type": "go" | "step" | "enter", "room": room}:
            hands.map(room).commit()
        case {"type": "peek", "goggles": True}:
            hands.hand("infrared_goggles").sheet("peek").aim(action)
        case {"type": "peek" | "hide", "shadow": shadow}:
            hands.dock(shadow).commit()
        case {"type": "wait"}:
            hands.dock("more").sheet("wait")
        case (
            {"type": "use_item", "item": card}
            | {"type": "strike", "weapon": card}
            | {"type": "drop", "tile": card}
        ):
            hands.hand(card).sheet(action["type"]).aim(action)
        case {"type": "use_charm"}:
            hands.hand("charm").sheet("use_charm").aim(action)
        case {"type": "call"}:
            hands.hand("walkie_talkie").sheet("call")
        case {"type": "show" | "give", "tile": tile, "to": to}:
            hands.hand(tile).sheet(f"{action['type']}-{to}")
        case {"type": "close_peek"}:
            _close_peek(hands, action)
        case {"type": "guess_code", "code": code}:
            hands.dock("dial", *code).commit()
        case {"type": "listen", "number": number}:
            hands.dock("dial", number).commit()
        case {"type": "show_find", "to": to}:
            hands.dock("more").sheet(f"show-{to}")
        case {"type": "interrupt"}:
            _interrupt(hands, action, hands.person.legal)
        case {"type": "answer", "reply": reply}:
            hands.dock("commit" if reply == side["truth"] else reply)
        case {"type": "scream", "room": room} if not side["hidden"][str(game["ghost"])].startswith(room):
            hands.map(room).commit()
        case {"type": "scream" | "end_turn" | "extinguish"}:
            hands.commit()
        case {"type": "swap", "one": one, "other": other}:
            hands.dock(one, other).commit()
        case {"type": "turn_down", "shadow": shadow}:
            hands.dock(shadow, "turn_down")
        case {"type": "bequeath", "to": to}:
            hands.dock(f"heir-{to}").commit()
        case {"type": "concede", "on": on}:
            hands.hand("goals").sheet("concede")
            if on:
                hands.agree("I give up")
        case {"type": "hold_next"} if not side:
            hands.tap(".top", "meter").sheet("hold_next").close_sheet()
        case {"type": "draw_setup"}:
            hands.dock("random")
        case {"type": "lay_trap"}:
            _lay_trap(hands, action)
        case {"type": "lift_trap", "power": power}:
            hands.hand(f"power-{power}").sheet(f"lift-{power}")
        case {"type": plain}:
            hands.dock(plain)


def touch(person, action, means=Hands):
    """Makes an action that is on offer, checks that the page sent exactly that, and waits for the answer."""
    before, hands = person.view, means(person)
    if person.page.locator(".moment:is(.scream, .death)").count():
        person.page.keyboard.press("Escape")
    _make(hands, action, before["game"])
    person.until(lambda: person.view is not before)
    hands.settle()


def play(people, choose, until, means=Hands):
    """Whoever is asked next touches `choose(person)`, until `until()`."""
    while ready := people[0].until(lambda: until() or list(filter(_is_asked, people))):
        if until():
            return
        person = ready[0]
        _read_any_sheet(means(person))
        touch(person, choose(person), means)


def _is_asked(person):
    """The page sends an obvious action by itself."""
    return person.legal and not person.view["game"]["obvious"]


def _read_any_sheet(hands):
    hands.page.locator(".dock.yours").wait_for()
    if hands.page.locator("dialog[open]").count():
        hands.close_sheet()
