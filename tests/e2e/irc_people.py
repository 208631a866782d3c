"""A test person on IRC, on the irc package."""

import re
import ssl
import threading

import irc.client
import irc.connection

from people import PATIENCE, Heard, Person

COLOUR = re.compile(r"\x03\d\d(,\d\d)?|\x0f")
COMPASS = ["nw", "n", "ne", "w", "c", "e", "sw", "s", "se"]
# A line of the compact style, of the text style, or of the words style.
FIGURE = re.compile(r"nw  n   ne |[-+|/\\ .*xoXO\d]{25,}$|All nine |[A-Z][a-z-]+ board: |Empty b")
COMPACT = re.compile(r"(\S\S  \S.  \S\S \|.*)\n(.{35})\n(.{35})\n(.{35})\n")
PRIVMSG = re.compile(r":(\S+?)!\S+ PRIVMSG (\S+) :(.*)")


class IrcHeard(Heard):
    """`raw` has its lines as they came."""

    @property
    def legal(self):
        compact = COMPACT.match(self.text)
        if not compact:
            words = self.text.replace("\n… ", " ")
            offers = re.findall(r"Free in [^.]*\.", words)
            return Heard("\n".join(offers) or words, "", None, None).legal
        labels, *rows = compact.groups()
        if not labels.startswith("nw"):
            return [int(number) for number in re.findall(r"\d+", labels)]
        return [
            9 * board + square
            for board in range(9)
            for square in range(9)
            if rows[square // 3][4 * board + square % 3] == "."
        ]


class IrcPerson(Person):
    def __init__(self, server, name, bot, user=None):
        super().__init__(name)
        self.bot = bot
        self.lines = []
        self.code = None  # The last seat code.
        self.has_quit = False
        self._figure = []
        context = ssl.create_default_context(cafile=server.authority)
        # The package would block on the tickets of TLS 1.3, which come with no line.
        context.maximum_version = ssl.TLSVersion.TLSv1_2
        factory = irc.connection.Factory(
            wrapper=lambda socket: context.wrap_socket(socket, server_hostname="localhost")
        )
        self.client = irc.client.IRC()
        self.client.add_global_handler("all_raw_messages", self._on_line)
        self.link = self.client.server().connect(
            "127.0.0.1", server.port, name, username=user or name, connect_factory=factory
        )
        self._alive = True
        self._thread = threading.Thread(target=self._listen, daemon=True)
        self._thread.start()

    def _listen(self):
        while self._alive and self.link.is_connected():
            self.client.process_once(0.02)

    def _on_line(self, _, event):
        line = event.arguments[0]
        said = PRIVMSG.match(line)
        with self._arrival:
            self.lines.append(line)
            if said and said[1].startswith(self.bot):
                self._on_bot(said[2] if said[2].startswith("#") else self.bot, said[3])
            self._arrival.notify_all()

    def _on_bot(self, place, line):
        """A figure's lines belong to the line of prose that follows them."""
        plain = COLOUR.sub("", line)
        self._figure.append(line)
        if FIGURE.match(plain) or (len(self._figure) > 1 and plain.startswith("… ")):
            return
        lines, self._figure = self._figure, []
        if code := re.search(r"!seat \S{14}$", plain):
            self.code = code[0]
            if plain.startswith("You are not logged in"):
                place = "codes"
        self.deliver(place, IrcHeard(COLOUR.sub("", "\n".join(lines)), "", None, lines))

    def await_line(self, pattern, since=0):
        def found():
            return next((line for line in self.lines[since:] if re.search(pattern, line)), None)

        with self._arrival:
            assert self._arrival.wait_for(found, PATIENCE), f"no {pattern} in {self.lines[since:]}"
            return found()

    def send(self, line):
        """A text, or bytes in any encoding."""
        with self.client.mutex:
            self.link.socket.sendall((line if isinstance(line, bytes) else line.encode()) + b"\r\n")

    def command(self, line, answer):
        self.await_line(" 001 ")
        since = len(self.lines)
        self.send(line)
        return self.await_line(answer, since)

    def direct(self):
        return self.bot

    def say(self, place, text):
        self.await_line(" 001 ")
        self.send(f"PRIVMSG {place} :{text}")

    def join(self, room, key=""):
        self.command(f"JOIN {room} {key}", f" 366 .*{room}")

    def mode(self, room, change):
        self.command(f"MODE {room} {change}", f" MODE {room} ")

    def rename(self, nick):
        self.command(f"NICK {nick}", " NICK ")
        self.name = nick

    def register(self, account):
        self.command(f"PRIVMSG NickServ :REGISTER {account} secret a@localhost.test", " 900 ")

    def log_in(self, account):
        self.command(f"PRIVMSG NickServ :LOGIN {account} secret", " 900 ")

    def log_out(self):
        self.command("PRIVMSG NickServ :LOGOUT", "logged out")

    def quit(self):
        self.command("QUIT", "^ERROR")
        self.has_quit = True

    def sees(self, nick):
        return nick in self.command(f"ISON {nick}", " 303 ").partition(" 303 ")[2]

    def disconnect(self):
        self._alive = False
        self._thread.join()
        self.link.close()
