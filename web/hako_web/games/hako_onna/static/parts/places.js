/** @param {string} place A room, or a shadow such as "study/2". */
export const roomOf = (place) => place.replace(/\/.*/, "");

/** @param {string} place */
export const isShadow = (place) => place.includes("/");
