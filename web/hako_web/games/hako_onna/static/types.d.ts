/** The page's types: the engine's own, which are generated, and the shell's frame narrowed to them. */

import type { Frame as ShellFrame, Table as ShellTable } from "../../../static/js/game.js";
import type { Action, Event, Remark, View } from "./engine.js";

export type { Child } from "../../../static/js/kit/dom.js";
export type * from "./engine.js";
export type { Table as Tabletop } from "./engine.js";

export type Phase = View["phase"];
export type Intent = EventOf<"declared">["intent"];

export type ActionOf<Type> = Extract<Action, { type: Type }>;
export type EventOf<Type> = Extract<Event, { type: Type }>;
export type PhaseOf<Type> = Extract<Phase, { type: Type }>;

/** Some of an action's fields, which stand for every offer that has them. */
export type Pattern<Type extends Action["type"] = Action["type"]> = Type extends unknown
  ? Partial<ActionOf<Type>> & { type: Type }
  : never;

/** The fields that any member of a union has, and what they hold. */
export type FieldIn<Union> = Union extends unknown ? keyof Union : never;
export type ValueIn<Union, Field> = Union extends unknown
  ? Field extends keyof Union
    ? NonNullable<Union[Field]>
    : never
  : never;

/** A function for each of some events. `respondTo` in parts/tagged.js calls the right one. */
export type ByEvent<Result, Context> = {
  [Type in Event["type"]]?: (event: EventOf<Type>, context: Context) => Result;
};

/** A key of the English catalogue. */
export type Message = keyof typeof import("../locales/en.json");

export type Kinds = { view: View; action: Action; event: Event; remark: Remark };
export type Table = ShellTable<Kinds>;

export interface Frame extends ShellFrame<Kinds> {
  /** The shadow whose lid is creeping open, while the frame that says what is there is held back. */
  creeping?: string;
  /** Likewise the sound card that is turning, when it could make a noise. */
  turning?: number;
}
