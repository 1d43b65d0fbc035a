/**
 * Reading events, actions and phases, with their types kept.
 *
 * @import { ByEvent, Event, FieldIn, ValueIn } from "../types.js"
 */

/**
 * A field that only some kinds have, such as a phase's shadow.
 *
 * @template {object} Union
 * @template {FieldIn<Union>} Field
 * @param {Union | null | undefined} thing
 * @param {Field} field
 * @returns {ValueIn<Union, Field> | undefined}
 */
export function fieldOf(thing, field) {
  return Reflect.get(thing ?? {}, field) ?? undefined;
}

/**
 * @template Result, Context
 * @param {ByEvent<Result, Context>} responses
 * @param {Event} event
 * @param {Context} context
 */
export function respondTo(responses, event, context) {
  const respond = /** @type {((event: Event, context: Context) => Result) | undefined} */ (
    responses[event.type]
  );
  return respond?.(event, context);
}
