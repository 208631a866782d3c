// Games as small cards, which lead to their pages.
import { pageOf } from "./api.js";
import { BoardPicture } from "./board.js";
import { isYourMove, pairingOf, statusOf, termsOf } from "./describe.js";
import { fill, html } from "./dom.js";
import { positionAfter } from "./rules.js";

/** @typedef {import("./api.js").Game} Game */

/**
 * @param {Game} game
 * @param {string} hash For the link.
 */
function gameCard(game, hash) {
    const picture = new BoardPicture();

    picture.draw(positionAfter(game.moves), game.status === "running");
    picture.element.setAttribute("aria-hidden", "true");
    return html(
        "a",
        {
            class: `card entry${isYourMove(game) ? " your-move" : ""}`,
            href: pageOf(game.game) + hash,
        },
        picture.element,
        html(
            "div",
            {},
            html("strong", {}, pairingOf(game)),
            html("p", { class: "note" }, termsOf(game)),
            html("p", { class: "status" }, statusOf(game)),
        ),
    );
}

/**
 * @param {string} heading
 * @param {Game[]} games
 * @param {string} hash The key of them all, after a #; or none.
 */
export function gameList(heading, games, hash = "") {
    const cards = html("div", { class: "entries" }, ...games.map((game) => gameCard(game, hash)));
    return games.length > 0 && html("section", {}, html("h2", {}, heading), cards);
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Makes a part anew only if its data has changed, so that a choice or the focus is not lost. The
 * time on a clock does not count.
 * @param {Element} element
 * @param {unknown} data
 * @param {() => import("./dom.js").Child[]} make
 */
export function renew(element, data, make) {
    const isTime = (/** @type {string} */ key, /** @type {unknown} */ value) =>
        key === "left" && typeof value === "number";
    const state = JSON.stringify(data, (key, value) => (isTime(key, value) ? 0 : value));

    if (shown.get(element) !== state) fill(element, ...make());
    shown.set(element, state);
}
