"""Test people who use Converse, a web client for XMPP, at the width of a phone."""

from dataclasses import dataclass
from pathlib import Path

from selenium.webdriver.common.keys import Keys

from browser import Browser, Site
from daemon import ROOT
from people import Heard
from xmpp_network import XmppNetwork

PAGE = Path(__file__).with_name("converse_page")
CONVERSE = ROOT / "build/node/node_modules/converse.js/dist"
# For ProsodyForTests. The socket shares the port of the uploads.
SERVER = {"modules": ("blocklist", "mam", "vcard_legacy", "websocket"), "uploads": True}
PRIVATE_GROUP = {"membersonly": True, "whois": "anyone"}


@dataclass
class Shown(Heard):
    encrypted: bool
    height: float  # In CSS pixels, with its sender's name if that is shown.


class ConversePerson:
    """Sees one chat at a time: the one that was opened last."""

    def __init__(self, jid, bot):
        self.name = jid.split("@")[0]
        self.jid = jid
        self.bot = bot
        self.place = None
        self.heard = set()
        self.site = Site(PAGE, CONVERSE)
        self.browser = Browser()

    def log_in(self, server):
        socket = f"wss://localhost:{server.https_port}/xmpp-websocket"
        self.browser.driver.get(self.site.url)
        self._call("logIn", self.jid, "secret", socket)

    def _call(self, function, *arguments):
        """Calls a function of page.js."""
        return self.browser.driver.execute_script(
            f"return page.{function}(...arguments)", *arguments
        )

    def add_contact(self, jid):
        self._call("addContact", jid)

    def contact(self, jid):
        """The name, and the avatar in base64, that Converse has for someone."""
        return self._call("contact", jid)

    def open_chat(self, jid):
        self._call("openChat", jid)
        self.place = jid

    def open_unread(self, jid):
        """Taps a contact once they have written."""
        self.browser.tap(f".open-chat.unread-msgs[data-jid='{jid}']")
        self.place = jid

    def open_room(self, jid, **config):
        self._call("openRoom", jid, config)
        self.place = jid

    def invite(self, jid):
        self._call("invite", self.place, jid)

    def encrypt(self):
        self.browser.tap(".toggle-omemo[data-disabled=false]")
        self.browser.find(".toggle-omemo .fa-lock")

    def type(self, keys):
        self.browser.find(".chat-textarea:not([disabled])").send_keys(keys)

    def say(self, text, reply_to=None):
        if reply_to:
            self._choose(reply_to, "reply")
        self.type(text + Keys.ENTER)

    def _choose(self, message, action):
        """Chooses an item in a message's menu."""
        self.browser.press(f".chat-msg[data-msgid='{message.id}'] .chat-msg__action-{action}")

    def react(self, message, short_name):
        """Chooses the emoji of that name in the picker."""
        self._choose(message, "reaction")
        self.browser.press("converse-reaction-picker .dropdown-toggle")
        self.browser.press(f"converse-reaction-picker a[data-emoji=':{short_name}:']")

    def unheard(self):
        """The bot's messages that are on the page, and that hear() has not returned yet."""
        return [
            Shown(item["text"], item["id"], None, item, item["encrypted"], item["height"])
            for item in self._call("messages", self.place)
            if item["id"] not in self.heard and item["author"] in ("ultra", self.bot)
        ]

    def hear(self):
        message = self.browser.wait_for(self.unheard, f"a message in {self.place}")[0]
        self.heard.add(message.id)
        return message

    def ask(self, text, **how):
        self.say(text, **how)
        return self.hear()

    def disconnect(self):
        self.browser.close()
        self.site.close()


class ConverseNetwork(XmppNetwork):
    """person() gives someone with slixmpp, as on any XmppNetwork."""

    def await_ready(self):
        super().await_ready()
        self.daemon.await_log("OMEMO fingerprint")

    def person_in_converse(self, name):
        person = ConversePerson(self.server.account(name), self.bot)
        self.people.append(person)
        person.log_in(self.server)
        return person
