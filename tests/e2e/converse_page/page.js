// Starts Converse, and offers the tests what cannot be had by typing and tapping in a chat.
import converse from "/converse.min.js";

let api;
converse.plugins.add("tests", {
    initialize() {
        api = this._converse.api;
    },
});

function describe(element) {
    const { model } = element;
    return {
        id: model.get("msgid"),
        text: model.getMessageText(),
        author: model.getDisplayName(),
        encrypted: Boolean(model.get("is_encrypted")),
        shown: element.querySelector(".chat-msg__text").textContent,
        height: element.querySelector(".chat-msg").getBoundingClientRect().height,
    };
}

window.page = {
    async logIn(jid, password, socket) {
        await converse.initialize({
            jid,
            password,
            assets_path: "/.",
            auto_login: true,
            nickname: jid.split("@")[0],
            websocket_url: socket,
            discover_connection_methods: false,
            muc_search_service: "",
            allow_registration: false,
            disable_effects: true,
            play_sounds: false,
            loglevel: "warn",
            whitelisted_plugins: ["tests"],
        });
        await api.waitUntil("rosterContactsFetched");
        await api.waitUntil("OMEMOInitialized");
    },

    async addContact(jid) {
        await api.contacts.add({ jid });
    },

    async contact(jid) {
        const contact = await api.contacts.get(jid);
        return { name: contact.getDisplayName(), avatar: contact.vcard?.get("image") ?? null };
    },

    async openChat(jid) {
        await api.chats.open(jid, {}, true);
    },

    // A room that does not exist yet is created with `roomconfig`.
    async openRoom(jid, roomconfig) {
        const room = await api.rooms.open(jid, { auto_configure: true, roomconfig }, true);
        await converse.env.u.waitUntil(
            () => room.isEntered() && (!roomconfig.membersonly || room.features.get("membersonly")),
            30000,
        );
    },

    async invite(room, jid) {
        (await api.rooms.get(room)).directInvite(jid);
    },

    // Those that others have sent to a chat, as far as they have been drawn.
    messages(jid) {
        return [...document.querySelectorAll("converse-chat-message")]
            .filter(({ model }) => model?.collection?.chatbox.get("jid") === jid)
            .filter(({ model }) => model.get("sender") === "them")
            .filter((element) => element.querySelector(".chat-msg__text")?.textContent.trim())
            .map(describe);
    },
};
