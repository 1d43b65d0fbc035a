/** The page's types: the engine's own, which are generated, and the shell's narrowed to them. */

import type { Frame as ShellFrame, Table as ShellTable } from "../../../static/js/game.js";
import type { Action, Event, View } from "./engine.js";

export type * from "./engine.js";

export type Kinds = { view: View; action: Action; event: Event; remark: never };
export type Frame = ShellFrame<Kinds>;
export type Table = ShellTable<Kinds>;
