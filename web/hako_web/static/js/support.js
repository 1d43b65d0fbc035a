/**
 * Shows `unsupported.html` in place of the page on a browser that lacks what the games need.
 * It must run on any browser, so it is a classic script in ES5, and imports nothing.
 */

/** @param {string} condition */
function supportsCss(condition) {
  return "CSS" in window && CSS.supports(condition);
}

function lackingFeatures() {
  var lacking = [];
  if (!("hasOwn" in Object && "findLast" in Array.prototype)) lacking.push("JavaScript 2023");
  if (!("Intl" in window && "ListFormat" in Intl)) lacking.push("Intl.ListFormat");
  if (!("WebSocket" in window)) lacking.push("WebSocket");
  if (!("HTMLDialogElement" in window)) lacking.push("HTML dialog");
  if (!supportsCss("(width: 1cqi)")) lacking.push("CSS container queries");
  if (!supportsCss("selector(:has(a))")) lacking.push("CSS :has()");
  if (!supportsCss("(height: 1dvh)")) lacking.push("CSS dvh");
  return lacking;
}

function explainWhatIsLacking() {
  var lacking = lackingFeatures();
  var notice = document.getElementById("unsupported");
  var names = document.getElementById("lacking");
  if (lacking.length === 0 || !notice || !names) return;
  names.textContent = lacking.join(", ");
  notice.removeAttribute("hidden");
  document.body.className = "unsupported";
}

explainWhatIsLacking();
