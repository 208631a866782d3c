// The page's words. They come from the bot's catalogue, in src/lang/sentences/page.inc.

/** @type {Record<string, string>} */
const words = JSON.parse(document.getElementById("words")?.textContent ?? "{}");

/**
 * @param {string} name The sentence's name, without SAY_PAGE_.
 * @param {Record<string, string | number>} values For its arguments.
 */
export function say(name, values = {}) {
    return words[name].replace(/\{(\w+)\}/g, (_, key) => String(values[key] ?? words[key]));
}

/**
 * "top-left" to "bottom-right".
 * @param {number} square
 */
export function squareName(square) {
    return say("SQUARES").split(", ")[square];
}

/**
 * The words for a cell, as arguments of a sentence.
 * @param {number} cell
 */
export function cellWords(cell) {
    return { cell, board: squareName(Math.floor(cell / 9)), square: squareName(cell % 9) };
}

/** @param {string} level */
export function levelName(level) {
    /** @type {Record<string, string>} */
    const names = {
        random: say("LEVEL_RANDOM"),
        easy: say("LEVEL_EASY"),
        medium: say("LEVEL_MEDIUM"),
        hard: say("LEVEL_HARD"),
        expert: say("LEVEL_EXPERT"),
    };
    return names[level] ?? level;
}
