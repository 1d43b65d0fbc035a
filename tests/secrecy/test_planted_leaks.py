"""The twin test can fail: it catches each of these leaks."""

import pytest
from msgspec.structs import replace

from hako_engine.game import Chats, Earshot, IllegalError, Timer, Wait
from hako_engine.hako_onna import actions as a
from hako_engine.hako_onna import phases
from hako_engine.hako_onna import view as views
from hako_engine.hako_onna.events.asking import RespondedAside
from hako_engine.hako_onna.events.items import OrderLeft
from hako_engine.hako_onna.events.powers import TrapLaid
from hako_engine.hako_onna.events.tiles import Saw
from hako_engine.hako_onna.events.turns import Declared
from hako_engine.hako_onna.game import HakoOnna
from hako_engine.hako_onna.goals import true_place
from hako_engine.hako_onna.names import INTERRUPTS, WEAPONS, Power
from hako_engine.hako_onna.rules import (
    interrupts,
    main_actions,
    noise,
    peeking,
    powers,
    questions,
    talk,
    traps,
    windows,
)
from hako_server.room import door
from hako_server.room import views as room_views
from tests.secrecy import comparison
from tests.secrecy.comparison import LeakError
from tests.secrecy.twins import Twins

SEEDS = 60
LEAKS = []


def leak(role, difference, **options):
    """`plant(patch)` breaks something with `monkeypatch.setattr`."""

    def register(plant):
        LEAKS.append(pytest.param(plant, role, difference, options, id=plant.__name__))
        return plant

    return register


def wrap(patch, owner, name, change):
    """Passes the result of `owner.name`, then its arguments, through `change`."""
    real = getattr(owner, name)
    patch(owner, name, lambda *arguments: change(real(*arguments), *arguments))


def in_the_common_view(patch, change):
    wrap(patch, HakoOnna, "split_view", lambda split, _, s: replace(split, common=change(split.common, s)))


def in_each_personal_view(patch, change):
    def changed(split, _, state):
        return replace(split, personal=lambda viewer: change(split.personal(viewer), state))

    wrap(patch, HakoOnna, "split_view", changed)


@leak("visitor", "weakness")
def a_field(patch):
    in_the_common_view(patch, lambda view, state: replace(view, loot_item=state.her.weakness))


@leak("visitor", "tiles")
def an_id_on_each_face_down_tile(patch):
    def with_ids(view, state):
        ids = {shadow: sorted(set(state.tiles.values())).index(tile) for shadow, tile in state.tiles.items()}
        return replace(view, table=replace(view.table, shadows={**view.table.shadows, **ids}))

    in_each_personal_view(patch, with_ids)


@leak("spectator", "shadow")
def the_order_of_the_shadows(patch):
    def hers_last(view, state):
        looks = sorted(view.table.shadows.items(), key=lambda look: look[0] in state.hidden.values())
        return replace(view, table=replace(view.table, shadows=dict(looks)))

    in_each_personal_view(patch, hers_last)


@leak("visitor", "sound cards")
def the_order_of_legal(patch):
    def by_value(legal, _, state, __):
        return sorted(legal, key=lambda x: state.sound.values[x.card] if isinstance(x, a.Flip) else 9)

    wrap(patch, HakoOnna, "legal", by_value)


@leak("ghost", "sound cards")
def odds_that_know_which_card_was_passed(patch):
    def exact(view, state):
        needed = state.noise_at - state.sound.total
        loud = sum(state.sound.values[card] >= needed for card in state.sound.face_down)
        return replace(view, sound=replace(view.sound, chance=loud))

    in_the_common_view(patch, exact)


@leak("visitor", "secret steps")
def an_empty_frame(patch):
    def to_everybody(taken, *_):
        for id in taken.room.cursors:
            taken.frames.setdefault(id, [b'{"type":"view"}'])
        return taken

    wrap(patch, door, "advance", to_everybody)


@leak("spectator", "secret steps")
def a_gap_in_seq(patch):
    def counting_every_move(taken, *_):
        cursors = {id: replace(cursor, seq=taken.room.number) for id, cursor in taken.room.cursors.items()}
        return replace(taken, room=replace(taken.room, cursors=cursors))

    wrap(patch, door, "advance", counting_every_move)


@leak("visitor", "powers", pace="timed")
def a_window_that_opens_only_for_a_real_interrupt(patch):
    wrap(patch, interrupts, "_is_held_up", lambda held, state, *_: held and powers.usable(state, INTERRUPTS))


@leak("spectator", "powers", pace="timed")
def a_longer_window_for_a_real_interrupt(patch):
    def longer(timer, state):
        return timer and Timer(timer.number, timer.seconds + len(powers.usable(state, INTERRUPTS)))

    wrap(patch, windows, "timer", longer)


@leak("visitor", "powers", pace="timed")
def a_window_held_for_a_real_interrupt(patch):
    real = windows.open_window

    def held_if_useful(move, phase, asked, held=False):
        real(move, phase, asked, held or bool(powers.usable(move.state, INTERRUPTS)))

    patch(windows, "open_window", held_if_useful)


@leak("spectator", "code", pace="timed")
def a_secret_answer_that_shuts_the_window(patch):
    wrap(patch, windows, "decline", lambda *_: True)


@leak("spectator", "powers", items="dealt", expansion=False)
def an_automatic_answer_when_she_cannot_lie(patch):
    def answered(_, move, *__):
        if not move.state.can_use(Power.FALSE_ANSWER):
            questions.answer(move, questions.true_reply(move.state, move.state.phase))

    wrap(patch, questions, "ask", answered)


@leak("spectator", "visitors' tiles", pace="timed")
def a_window_only_when_somebody_holds_the_extinguisher(patch):
    real = windows.open_window

    def if_useful(move, phase, asked, held=False):
        tiles = [tile for visitor in move.state.visitors.values() for tile in visitor.tiles]
        if isinstance(phase, phases.NoiseWindow) and "extinguisher" not in tiles:
            return noise.she_hears(move, phase.behind_you)
        return real(move, phase, asked, held)

    patch(windows, "open_window", if_useful)


@leak("ghost", "visitors' tiles")
def a_peek_that_closes_by_itself_at_some_tiles(patch):
    def closed(_, move, action):
        if move.state.phase == phases.Peeking(action.shadow) and move.state.tiles[action.shadow] in WEAPONS:
            peeking.close(move, a.ClosePeek())

    wrap(patch, peeking, "peek", closed)


@leak("hakobito", "visitors' tiles")
def a_private_event_that_her_side_observes(patch):
    wrap(patch, Saw, "seen_by", lambda seen, _, state, viewer: seen or viewer not in (None, *state.living, 0))


@leak("spectator", "shadow")
def a_secret_event_that_is_taken_for_public(patch):
    patch(HakoOnna, "is_public", lambda *_: True)


@leak("visitor", "secret steps")
def a_table_that_is_not_frozen_while_eyes_are_closed(patch):
    in_each_personal_view(patch, lambda view, state: replace(view, table=state.table()))


@leak("spectator", "secret steps")
def a_wait_that_names_who_has_yet_to_move(patch):
    def pending(wait, _, state):
        return Wait(wait.number, tuple(state.her.movers), wait.side) if state.her.movers else wait

    wrap(patch, HakoOnna, "wait", pending)


@leak("visitor", "shadow")
def a_refusal_that_names_the_cause_too_well(patch):
    real = HakoOnna.remark

    def remark(self, state, seat, said):
        if isinstance(said, a.Plan) and said.shadow in state.hidden.values():
            raise IllegalError("Somebody is hiding there already.")
        return real(self, state, seat, said)

    patch(HakoOnna, "remark", remark)


@leak("spectator", "shadow")
def a_score_that_counts_close_calls_before_the_end(patch):
    def so_far(scores, room):
        story = room.match.state.story if room.match else ()
        return {**scores, "close calls": sum(moment.kind == "near_her" for moment in story)}

    wrap(patch, room_views, "scores", so_far)


@leak("spectator", "code")
def her_sides_asks_in_every_view(patch):
    in_each_personal_view(patch, lambda view, state: replace(view, asks=state.asks + state.her.asks))


@leak("spectator", "code")
def a_response_aside_that_everybody_observes(patch):
    patch(RespondedAside, "seen_by", lambda *_: True)


@leak("ghost", "visitors' tiles")
def an_ask_that_names_a_tile_which_is_held(patch):
    def named(event, state, *_):
        held = [tile for seat in event.seats if seat != state.ghost for tile in state.visitors[seat].tiles]
        return replace(event, tile=min(held, default=None))

    wrap(patch, talk, "_ask", named)


@leak("spectator", "code")
def her_chat_read_by_all(patch):
    wrap(patch, HakoOnna, "chats", lambda chats, *_: Chats(("table", "her_side"), chats.write))


@leak("visitor", "shadow")
def her_voice_heard_only_on_her_own_floor(patch):
    def nearby(earshot, _, state, speaker):
        if speaker != state.ghost or state.ghost not in state.hidden:
            return earshot
        floor = state.house.floors[state.her_room]
        near = [seat for seat, visitor in state.visitors.items() if state.house.floors[visitor.room] == floor]
        return replace(earshot, listeners=tuple(near))

    wrap(patch, HakoOnna, "earshot", nearby)


@leak("visitor", "secret steps")
def a_voice_that_returns_when_its_ghost_has_moved(patch):
    def done(earshot, _, state, speaker):
        return Earshot() if state.her.movers and speaker not in state.her.movers else earshot

    wrap(patch, HakoOnna, "earshot", done)


@leak("visitor", "code")
def a_history_that_is_not_filtered(patch):
    wrap(patch, comparison, "history", lambda _, room, __: door.history(room, "p1"))


def in_each_plan(patch, change):
    wrap(patch, views, "ahead", lambda ahead, state, seat, _: change(ahead, state, seat))


@leak("spectator", "tiles")
def goals_that_know_where_a_tile_is(patch):
    def knowing(view, state):
        needs = [replace(need, places=(true_place(state, need.tile),)) for need in view.goals[2].needs]
        return replace(view, goals=(*view.goals[:2], replace(view.goals[2], needs=tuple(needs))))

    in_each_personal_view(patch, knowing)


@leak("spectator", "shadow")
def a_warning_of_every_ghost(patch):
    def warned(view, state):
        return replace(view, notes=replace(view.notes, ghosts=tuple(sorted(state.hidden.values()))))

    in_each_personal_view(patch, warned)


@leak("spectator", "secret steps")
def a_story_that_is_told_too_early(patch):
    in_the_common_view(patch, lambda view, state: replace(view, claims=state.story[-1:]))


@leak("visitor", "secret steps")
def a_plan_that_sees_behind_the_curtain(patch):
    real = views.ahead
    patch(views, "ahead", lambda state, seat, _: real(state, seat, state.table()))


@leak("visitor", "traps")
def a_plan_that_leaves_out_what_is_trapped(patch):
    def safe(ahead, state, seat):
        return replace(ahead, actions=tuple(x for x in ahead.actions if not traps.sprung_by(state, seat, x)))

    in_each_plan(patch, safe)


@leak("spectator", "traps")
def a_trap_laid_in_sight(patch):
    patch(TrapLaid, "seen_by", lambda *_: True)


@leak("spectator", "traps")
def a_declaration_that_is_announced_whenever_a_trap_is_laid(patch):
    real = main_actions.perform

    def announced(move, action):
        move.emit(*[Declared(move.state.turn.seat, action)] * bool(move.state.her.traps))
        real(move, action)

    patch(main_actions, "perform", announced)


@leak("spectator", "traps")
def a_prompt_that_starts_again_when_a_trap_is_laid(patch):
    wrap(patch, TrapLaid, "apply", lambda state, *_: replace(state, prompts=state.prompts + 1))


@leak("ghost", "standing order")
def an_order_that_she_hears(patch):
    patch(OrderLeft, "seen_by", lambda *_: True)


@leak("visitor", "standing order")
def a_flip_called_quiet_because_of_an_order(patch):
    in_each_plan(patch, lambda ahead, s, _: replace(ahead, quiet=ahead.quiet or s.standing_order is not None))


@leak("visitor", "shadow", night="short")
def a_free_step_that_avoids_her_room(patch):
    def wary(steps, state):
        return [step for step in steps if not state.hidden or step.room != state.her_room]

    wrap(patch, main_actions, "steps", wary)


@leak("ghost", "visitors' tiles", table="big")
def the_fifth_visitors_hand(patch):
    in_the_common_view(patch, lambda view, state: replace(view, spare_items=state.visitors[5].tiles))


@leak("spectator", "traps", clock="30s")
def a_turn_clock_that_runs_longer_near_a_trap(patch):
    wrap(patch, windows, "turn_seconds", lambda seconds, state: seconds and seconds + len(state.her.traps))


@pytest.mark.parametrize(("plant", "role", "difference", "options"), LEAKS)
def test_the_twins_catch(monkeypatch, plant, role, difference, options):
    plant(monkeypatch.setattr)
    with pytest.raises(LeakError):
        for seed in range(SEEDS):
            Twins(role, difference, seed, **options).play()
