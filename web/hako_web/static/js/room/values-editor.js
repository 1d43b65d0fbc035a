/** The host's form for the room's own values. The server says what the fields are, and judges what is typed. */

import { h } from "../kit/dom.js";
import { fill } from "../kit/fill.js";
import { has, t } from "../kit/i18n.js";
import { openSheet } from "../kit/sheet.js";
import { recall, remember } from "../memory.js";
import { call, refusalOf } from "../net/api.js";
import { isOwn, ownBox, playWith } from "../own-box.js";
import { page } from "../page.js";
import { button } from "./widgets.js";

/**
 * @import { Seat } from "../net/seat.js"
 * @import { RoomValues, ValueFault, ValueField } from "../net/server.js"
 * @import { Values } from "../own-box.js"
 *
 * @typedef {Record<string, string>} Texts What is typed, by key.
 * @typedef {ReturnType<typeof entryFor>} Entry
 */

/** @param {unknown} value */
export const written = (value) => [value ?? ""].flat().join(", ");

/** @param {ValueField} field */
export const fieldName = ({ labels }) => labels.map((label) => t(label)).join(" · ");

/**
 * @param {Seat} seat
 * @param {ValueField[]} fields
 */
export function openEditor(seat, fields) {
  const draftName = `box_draft.${page.game}`;
  const entries = fields.map(entryFor);
  const problem = h("p", { class: "problem", role: "alert" });
  const starts = h("div", { class: "button-row" });
  const save = h("button", { class: "button primary" }, t("box.save"));

  /** @param {Values} values */
  const textsOf = (values) =>
    Object.fromEntries(fields.map(({ key }) => [key, written(valueAt(values, key))]));
  const typed = () => Object.fromEntries(entries.map(({ field, control }) => [field.key, control.value]));
  /** @param {Values} values */
  const shows = (values) => JSON.stringify(textsOf(values)) === JSON.stringify(typed());

  /** Keeps what is typed until it is saved, through a closed sheet or a reload. */
  function edited() {
    const { values } = seat.room;
    const mine = ownBox(page.game).values;
    remember(draftName, shows(values) ? null : typed());
    /** @type {(name: string, values: Values) => HTMLElement | false} */
    const start = (name, values) =>
      !shows(values) && button(name, t(`box.${name}`), () => show(textsOf(values)));
    const another = isOwn(mine) && JSON.stringify(mine) !== JSON.stringify(values);
    fill(starts, another && start("mine", mine), isOwn(values) && start("undo", values), start("clear", {}));
    fill(unsaved, !shows(values) && t("box.unsaved"));
  }

  /** @param {Texts} texts */
  function show(texts) {
    for (const entry of entries) entry.show(texts[entry.field.key] ?? "");
    fill(problem);
    edited();
  }

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (save.hasAttribute("aria-busy")) return;
    save.setAttribute("aria-busy", "true");
    const given = entries
      .filter(({ control }) => control.value.trim())
      .map(({ field, control }) => [field.key, read(field, control.value)]);
    try {
      /** @type {RoomValues} */
      const { values } = await call(`/api/rooms/${page.code}/values`, {
        token: seat.token,
        values: Object.fromEntries(given),
      });
      playWith(page.game, values);
      remember(draftName, null);
      sheet.close();
    } catch (error) {
      const { faults, code, message } = refusalOf(error);
      for (const entry of entries) entry.complain(faults.find(({ key }) => key === entry.field.key));
      fill(problem, code === "started" ? t("box.too_late") : faults.length > 0 ? t("box.refused") : message);
      const first = entries.find(({ control }) => control.hasAttribute("aria-invalid"))?.control;
      first?.focus();
      first?.scrollIntoView({ block: "center" });
    }
    save.removeAttribute("aria-busy");
  }

  const unsaved = h("p", { class: "hint" });
  const sheet = openSheet(
    t("box.title"),
    h(
      "form",
      { class: "stack values-editor", onsubmit, oninput: edited },
      h("p", { class: "hint" }, t("box.hint")),
      grouped(entries, 1).map(section),
      starts,
      h("div", { class: "values-save" }, problem, unsaved, save),
    ),
  );
  show(recall(draftName, textsOf(seat.room.values)));
}

/** @param {ValueField} field */
function entryFor(field) {
  const { key, choices, usual, count } = field;
  const problem = h("p", { id: `problem-${key}`, class: "problem" });
  const props = {
    name: key,
    "aria-label": fieldName(field),
    "aria-describedby": problem.id,
    oninput: () => complain(),
  };
  const control =
    choices.length > 0
      ? h(
          "select",
          props,
          choices.map((choice) => h("option", { value: choice === usual ? "" : choice }, choice)),
        )
      : h("input", {
          ...props,
          placeholder: written(usual),
          inputmode: !count && "numeric",
          autocomplete: "off",
          spellcheck: "false",
        });

  /** @param {ValueFault} [fault] */
  function complain(fault) {
    fill(problem, fault && `${fieldName(field)}: ${reason(field, fault, control.value.trim())}`);
    if (fault) control.setAttribute("aria-invalid", "true");
    else control.removeAttribute("aria-invalid");
  }

  /** @param {string} text */
  function show(text) {
    control.value = choices.length > 0 && text === usual ? "" : text;
    complain();
  }

  return { field, control, problem, complain, show };
}

/**
 * The fields under one key at the top. Those of a table in it share a row.
 *
 * @param {Entry[]} entries
 */
function section(entries) {
  const [{ field }] = entries;
  const [name, ...inner] = field.key.split(".");
  const heading = (/** @type {Entry} */ { field }) => t(String(field.labels.at(-1)));
  const controls = (/** @type {Entry[]} */ row) => row.map(({ control }) => control);
  const problems = (/** @type {Entry[]} */ row) => row.map(({ problem }) => problem);
  const rows = inner.length > 1 ? grouped(entries, 2) : [entries];
  const named = inner.length > 1;
  const cells = rows.map((row) => [
    named && h("span", {}, t(row[0].field.labels[0])),
    ...controls(row),
    ...problems(row),
  ]);
  const bounds = entries.find(({ field }) => field.choices.length === 0)?.field;
  return h(
    "fieldset",
    {},
    h("legend", {}, t(`values.${name}`)),
    h("p", { class: "hint" }, t(`values.${name}.hint`, bounds && limits(bounds))),
    h(
      "div",
      { class: ["values-grid", named && "named"], style: { "--columns": String(rows[0].length) } },
      named && h("span"),
      inner.length > 0 && rows[0].map((entry) => h("span", { class: "hint" }, heading(entry))),
      cells,
    ),
  );
}

/**
 * @param {Entry[]} entries
 * @param {number} depth How many parts of their keys a group has in common.
 */
function grouped(entries, depth) {
  const head = (/** @type {Entry} */ { field }) => field.key.split(".", depth).join();
  return [...new Set(entries.map(head))].map((one) => entries.filter((entry) => head(entry) === one));
}

/**
 * @param {Values} values
 * @param {string} key
 */
function valueAt(values, key) {
  return key.split(".").reduce((/** @type {any} */ table, name) => table?.[name], values);
}

/** @param {ValueField} field */
function limits({ least, most, count }) {
  return { least, most, numbers: count ?? 1 };
}

/**
 * @param {ValueField} field
 * @param {ValueFault} fault
 * @param {string} typed
 */
function reason(field, { cause, facts, message }, typed) {
  if (cause !== "not_allowed")
    return has(`values.fault.${cause}`) ? t(`values.fault.${cause}`, facts) : message;
  return t(field.count ? "box.need_numbers" : "box.need_number", { ...limits(field), typed });
}

/**
 * What is no number stays text, for the server to refuse.
 *
 * @param {ValueField} field
 * @param {string} text
 */
function read({ count, most }, text) {
  const words = text
    .normalize("NFKC")
    .replace(/(\d)[-ー](?=\d)/g, "$1 ")
    .split(/(?:[\s,;、。・/[\]()]|\.(?!\d))+/)
    .filter(Boolean);
  // Where each number is one digit, "022346" and "0.2.2.3.4.6" can mean only one thing.
  const run = count && most < 10 && words.length === 1 && /^[\d.]+$/.test(words[0]);
  const items = (run ? [...words[0].replaceAll(".", "")] : words).map((word) =>
    /^\d+(\.0)?$/.test(word) ? Number(word) : word,
  );
  return count || items.length !== 1 ? items : items[0];
}
