import { h } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { openSheet } from "../kit/sheet.js";
import { withValues } from "../own-box.js";
import { page } from "../page.js";

/**
 * Shows the rules page in a sheet: a phone that went to another tab would lose its connection.
 *
 * @param {import("../own-box.js").Values} values The room's own.
 */
export async function openRules(values) {
  const address = withValues(`/games/${page.game}/rules`, values);
  const sheet = openSheet(t("rules.title"), h("p", { role: "status" }, t("common.loading")));
  const text = await fetch(address).then(
    (answer) => answer.text(),
    () => "",
  );
  const rules = new DOMParser().parseFromString(text, "text/html").querySelector("article");
  rules?.querySelector("h1")?.remove();
  sheet.fill(rules ?? h("p", { class: "problem", role: "alert" }, t("error.offline")));
}
