// Signing in: by the link that a chat gave, or as a guest.
import { ROOT, ask, pageOf } from "./api.js";
import { button, fill, form, html, toast } from "./dom.js";
import { say } from "./words.js";

const GUEST_NAME_MAX = 20;

/**
 * @param {string} label For its button.
 * @param {() => unknown} onSignedIn
 */
export function guestForm(label, onSignedIn) {
    const name = html("input", {
        id: "guest",
        required: true,
        maxlength: GUEST_NAME_MAX,
        autocomplete: "nickname",
    });
    const submit = html("button", { class: "button primary" }, label);
    const signIn = async () => {
        submit.disabled = true;
        const { data } = await ask("session", { guest: name.value });
        submit.disabled = false;
        if (data.ok) onSignedIn();
        else toast(data.error);
    };
    return form(
        signIn,
        { class: "guest" },
        html("label", { for: "guest" }, say("GUEST_NAME")),
        html("div", { class: "field" }, name, submit),
    );
}

/**
 * Only its button spends the ticket, so that a link preview cannot.
 * @param {string} token
 */
export function signInPage(token) {
    const heading = html("h1", {}, say("SIGN_IN_HEADING"));
    const page = html("section", { class: "card narrow" });
    const signIn = async () => {
        go.disabled = true;
        const { status, data } = await ask("session", { token });
        go.disabled = false;
        if (data.ok) {
            /** @type {import("./api.js").Game[]} */
            const open = (await ask("lobby")).data.open ?? [];
            location.replace(open.length === 1 ? pageOf(open[0].game) : ROOT);
        } else if (status === 403) {
            const lobby = html("a", { class: "button", href: ROOT }, say("TO_LOBBY"));
            fill(page, heading, html("p", { role: "alert" }, data.error), lobby);
        } else {
            toast(data.error);
        }
    };
    const go = button(say("SIGN_IN"), signIn, { class: "button primary", "data-do": "sign-in" });

    fill(page, heading, html("p", {}, say("SIGN_IN_WHY")), go);
    return page;
}
