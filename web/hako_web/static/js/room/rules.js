import { h } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { openSheet } from "../kit/sheet.js";
import { page } from "../page.js";

/** Shows the rules page in a sheet: a phone that went to another tab would lose its connection. */
export async function openRules() {
  const address = `/games/${page.game}/rules`;
  const sheet = openSheet(t("rules.title"), h("p", { role: "status" }, t("common.loading")));
  const text = await fetch(address).then(
    (answer) => answer.text(),
    () => "",
  );
  const rules = new DOMParser().parseFromString(text, "text/html").querySelector("article");
  rules?.querySelector("h1")?.remove();
  sheet.fill(rules ?? h("p", { class: "problem", role: "alert" }, t("error.offline")));
}
