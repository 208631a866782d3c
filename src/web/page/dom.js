// Building elements. Text goes in only as text nodes, so no name or talk can become markup.

/** @typedef {Record<string, string | number | boolean | null>} Attributes */
/** @typedef {Node | string | null | false} Child */

const TOAST_MS = 6000;
let toastTimer = 0;

/**
 * An attribute that is false or null is removed.
 * @param {Element} element
 * @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
    for (const [name, value] of Object.entries(attributes)) {
        if (value === false || value === null) element.removeAttribute(name);
        else element.setAttribute(name, value === true ? "" : String(value));
    }
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
    element.replaceChildren(...children.filter((child) => child !== null && child !== false));
}

/**
 * Leaves the element alone if it has that text, so that a screen reader does not repeat it.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
    if (element.textContent !== text) element.textContent = text;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
    const element = document.createElement(tag);
    setAttributes(element, attributes);
    fill(element, ...children);
    return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    setAttributes(element, attributes);
    fill(element, ...children);
    return element;
}

/**
 * @param {Child} label
 * @param {() => unknown} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
    const element = html("button", { type: "button", class: "button", ...attributes }, label);
    element.addEventListener("click", action);
    return element;
}

/**
 * @param {() => unknown} action
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function form(action, attributes, ...children) {
    const element = html("form", attributes, ...children);
    element.addEventListener("submit", (event) => {
        event.preventDefault();
        action();
    });
    return element;
}

/**
 * A drawing of lines that is only for the eye.
 * @param {string} kind Its class.
 * @param {string} path Within a square of 24.
 */
export function icon(kind, path) {
    const attributes = { class: kind, viewBox: "0 0 24 24", "aria-hidden": "true" };
    return svg("svg", attributes, svg("path", { d: path }));
}

/** @param {string} side X or O. */
export function mark(side) {
    const path = side === "X" ? "M6 6l12 12M18 6L6 18" : "M12 5a7 7 0 1 0 .01 0z";
    return icon(`mark ${side}`, path);
}

/** @param {string} id One of those in index.html. */
export function part(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Shows a line for a few seconds.
 * @param {string} text
 */
export function toast(text) {
    part("toast").textContent = text;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => fill(part("toast")), TOAST_MS);
}
