"""What a careful player at a real table would know. It uses no notebook, view or rule.

A witness is told which events its viewer observed. What they showed, it reads from the true state.
"""

from itertools import combinations

from hako_engine.hako_onna.names import NOT_HER_WEAKNESS, NOT_IN_THE_CODE, WEAPONS, Power, room_of

USED_UP = {"charmed": "charm", "extinguished": "extinguisher"}


def kind(event):
    return event.__struct_config__.tag


def spot_of(state, tile):
    """A shadow, a seat, `loot` or `gone`."""
    spots = [shadow for shadow, lying in state.tiles.items() if lying == tile]
    spots += [seat for seat, visitor in state.visitors.items() if tile in visitor.tiles]
    return spots[0] if spots else "loot" if state.her.loot_tile == tile else "gone"


def is_shadow(spot):
    return "/" in str(spot)


class Witness:
    def __init__(self, viewer, began):
        self.viewer = viewer
        self.met = {"safe"}
        """The tiles that it has ever seen, or been told of by a rule."""
        self.sure = {"safe": began.values.safe}
        """Where those are that cannot have moved unseen."""
        self.rooms = {}
        """The room of those that can only have moved within it."""
        self.blanks = set()
        self.ghosts = set()
        self.looked = {}
        self.codes = set(combinations(range(1, 7), 3))
        self.weaknesses = set(WEAPONS)
        self._struck_with = None
        self._seen_set = {}

    def is_on_her_side(self, state):
        if self.viewer in (None, state.ghost):
            return self.viewer is not None
        return state.visitors[self.viewer].fate != "alive" and self.viewer not in state.sharing

    def learn_from(self, her):
        self.met |= her.met
        self._seen_set = dict(her._seen_set)
        self.sure |= her.sure
        self.blanks |= her.blanks
        self.codes &= her.codes
        self.weaknesses &= her.weaknesses

    def observe(self, event, before, after):
        self._follow(event, before, after)
        own = after.visitors[self.viewer].tiles if self.viewer in after.visitors else ()
        for tile in (*self._shown(event, after), *own):
            self._meet(tile)
            if tile != "blank":
                self.sure[tile] = spot_of(after, tile)
        for shadow, tile in self._looks(event, after).items():
            self.looked[shadow] = tile
            self.blanks = self.blanks | {shadow} if tile == "blank" else self.blanks - {shadow}
        self._hear(event, after)

    def _meet(self, tile):
        self.met.add(tile)
        self.codes = {code for code in self.codes if NOT_IN_THE_CODE.get(tile) not in code}
        self.weaknesses.discard(NOT_HER_WEAKNESS.get(tile))

    def _looks(self, event, state):
        match kind(event):
            case "saw" | "tile_revealed" | "left_face_up" | "tile_left_was" | "bones_placed":
                shadows = [event.shadow]
            case "room_seen":
                shadows = [shadow for shadow, tile in event.tiles.items() if tile]
            case "eyes_opened":
                shadows = state.face_up
            case _:
                shadows = []
        return {shadow: state.tiles[shadow] for shadow in shadows}

    def _shown(self, event, state):
        match kind(event):
            case "tile_shown_was" | "tile_given_was" | "tile_destroyed":
                return [event.tile]
            case "robbed_of" | "loot_seen":
                return [tile for tile in (event.tile, event.returned_tile) if tile]
            case "inherited" | "died":
                return event.tiles
            case "struck":
                return [event.weapon]
            case "charmed" | "extinguished":
                return [USED_UP[kind(event)]]
            case "code_guessed" | "listened":
                return ["safe", "key"] if state.safe_open else ["safe"]
            case "mary_shown" | "curse_lifted":
                return ["mary"]
            case "guided":
                return ["mary", "bones"]
        return self._looks(event, state).values()

    def _follow(self, event, before, after):
        """Tiles that move in plain sight are followed, and those that may have moved unseen are doubted."""
        match kind(event):
            case "tile_taken" | "tile_destroyed" | "diary_found":
                self.blanks.discard(event.shadow)
                self._moved(event.shadow, event.seat if kind(event) == "tile_taken" else "gone")
                if kind(event) == "tile_taken":
                    self.rooms = {t: room for t, room in self.rooms.items() if room != room_of(event.shadow)}
            case "blank_laid":
                self.blanks.add(event.shadow)
            case "bequeathed":
                self._moved(event.seat, event.to)
            case "tile_given":
                self._parted(before, event.seat, event.to)
            case "tile_left":
                self._parted(before, event.seat, event.shadow)
            case "robbed":
                old_loot = [tile for tile, spot in self.sure.items() if spot == "loot"]
                if not event.item:
                    self._parted(before, event.seat, "loot")
                self.sure |= dict.fromkeys(old_loot, event.seat)
            case "tiles_swapped":
                self.sure = {tile: spot_of(after, tile) for tile in self.sure}
                self.blanks -= {event.one, event.other}
                self.blanks |= {s for s in (event.one, event.other) if after.tiles[s] == "blank"}
                self.rooms = {}
            case "eyes_opened":
                self._eyes_opened(before, after)

    def _moved(self, start, end):
        self.sure = {tile: end if spot == start else spot for tile, spot in self.sure.items()}

    def _parted(self, state, seat, end):
        """With one of their tiles, face down. The two hands that it passes between know which."""
        if len(state.visitors[seat].tiles) == 1:
            self._moved(seat, end)
        else:
            self.sure = {tile: spot for tile, spot in self.sure.items() if spot != seat}

    def _eyes_opened(self, before, after):
        was = before.curtain
        self.ghosts = {s for s in after.hidden.values() if was.shadows[s] == 0 and after.her_turns}
        used_a_power = sum(was.slots) > sum(power is not None for power in after.her.slots)
        if used_a_power and not self.is_on_her_side(after):
            self.rooms |= {tile: room_of(spot) for tile, spot in self.sure.items() if is_shadow(spot)}
            self.sure = {tile: spot for tile, spot in self.sure.items() if not is_shadow(spot)}
            self.blanks = set()

    def _cannot_lie(self, state):
        slots = [slot for slot, power in enumerate(state.her.slots) if power]
        return all(self._seen_set.get(slot) not in (None, Power.FALSE_ANSWER) for slot in slots)

    def _hear(self, event, state):
        match kind(event):
            case "code_chosen":
                self.codes = {event.code}
            case "weakness_chosen":
                self.weaknesses = {event.weapon}
            case "code_guessed":
                self.codes = {code for code in self.codes if (code == event.code) == event.right}
            case "listened":
                self.codes = {code for code in self.codes if (event.number in code) == event.in_code}
            case "struck":
                self._struck_with = event.weapon
            case "died" if event.cause == "weapon":
                self.weaknesses.discard(self._struck_with)
            case "ghosts_shown":
                self.ghosts.add(event.shadow)
            case "hakobito_destroyed":
                self.ghosts &= set(state.hidden.values())
            case "power_shown" | "power_spied" | "power_set_was":
                self._seen_set[event.slot] = event.power
            case "power_set":
                self._seen_set.pop(event.slot, None)
            case "answered" if event.item == "doll" and event.reply == "yes" and self._cannot_lie(state):
                self.met.add("mary")
                self.rooms["mary"] = event.room
