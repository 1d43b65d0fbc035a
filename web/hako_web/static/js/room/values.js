/** The room's own values in the lobby: everybody reads what differs, and the host opens the editor. */

import { h } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { openSheet } from "../kit/sheet.js";
import { isOwn, withValues } from "../own-box.js";
import { page } from "../page.js";
import { linkField } from "./invitation.js";
import { fieldName, openEditor, written } from "./values-editor.js";
import { button } from "./widgets.js";

/**
 * @import { Seat } from "../net/seat.js"
 * @import { LobbyView } from "../net/server.js"
 */

const MOST_IN_SIGHT = page.screen ? 7 : 4;

/**
 * @param {Seat} seat
 * @param {LobbyView} lobby
 */
export function ownValues(seat, { fields }) {
  if (!isOwn(seat.room.values)) return null;
  const lines = fields
    .filter(({ value, usual }) => written(value) !== written(usual))
    .map((field) =>
      h(
        "li",
        {},
        `${fieldName(field)} `,
        h("strong", {}, written(field.value)),
        " ",
        h("span", { class: "hint" }, t("box.usually", { usual: written(field.usual) })),
      ),
    );
  const inSight = lines.length > MOST_IN_SIGHT ? MOST_IN_SIGHT - 1 : lines.length;
  const rest = t("box.more", { count: lines.length - inSight });
  return h(
    "div",
    { class: ["own-values", page.screen && "card"], "data-key": "own values" },
    h("p", { class: "label" }, t("box.title")),
    lines.length > 0 ? h("ul", {}, lines.slice(0, inSight)) : h("p", { class: "hint" }, t("box.same")),
    page.screen
      ? inSight < lines.length && h("p", { class: "hint" }, rest)
      : h(
          "div",
          { class: "button-row" },
          inSight < lines.length && button("all values", rest, () => openAll(lines)),
          seat.hosts && button("edit values", t("box.edit"), () => openEditor(seat, fields)),
          button("share values", t("box.share"), () => openLink(seat)),
        ),
  );
}

/**
 * The way to the editor while the room has no values of its own.
 *
 * @param {Seat} seat
 * @param {LobbyView} lobby
 */
export function valuesButton(seat, { fields }) {
  if (!seat.hosts || fields.length === 0 || isOwn(seat.room.values)) return null;
  return button("edit values", t("box.open"), () => openEditor(seat, fields));
}

/** @param {HTMLElement[]} lines */
function openAll(lines) {
  const copies = lines.map((line) => line.cloneNode(true));
  openSheet(t("box.title"), h("div", { class: "own-values" }, h("ul", {}, copies)));
}

/** @param {Seat} seat */
function openLink({ room }) {
  const link = new URL(withValues(`/games/${page.game}`, room.values), page.joinUrl).href;
  openSheet(t("box.share"), h("p", { class: "hint" }, t("box.share_hint")), linkField(link, t("box.link")));
}
