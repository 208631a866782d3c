"""Test people on Matrix, and matrix-nio as their client in plain rooms."""

import asyncio
import json
import uuid

import nio

from people import LOOP, PATIENCE, Heard, Person, call

ENCRYPTION = {"type": "m.room.encryption", "content": {"algorithm": "m.megolm.v1.aes-sha2"}}


class MatrixPerson(Person):
    """A place is a room's id. A client adds send() and disconnect(), and calls take()."""

    encrypts = False

    def __init__(self, name, session, bot):
        super().__init__(name)
        self.session = session
        self.request = session.request
        self.user = session.user
        self.bot = bot
        self.bots = {bot}
        self.events = []
        self.taken = set()
        self.chat = None

    def take(self, room, event):
        # An invitation's state has no ids; and after a rejoin, the server sends events again.
        if "event_id" not in event or event["event_id"] in self.taken:
            return
        self.taken.add(event["event_id"])
        content = event.get("content", {})
        if event["sender"] in self.bots and "body" in content:
            state = content.get("org.utttd.state")
            self.deliver(room, Heard(content["body"], event["event_id"], state, event))
        with self._arrival:
            self.events.append({**event, "room_id": room})
            self._arrival.notify_all()

    def await_membership(self, room, user, membership="join"):
        def holds():
            seen = [
                event["content"]["membership"]
                for event in self.events
                if (event["room_id"], event.get("state_key")) == (room, user)
            ]
            return seen[-1:] == [membership]

        with self._arrival:
            assert self._arrival.wait_for(holds, PATIENCE), f"{user} did not {membership}"

    def say(self, place, text, reply_to=None, edits=None, thread=None, **more):
        content = {"msgtype": "m.text", "body": text, **more}
        relation = {}
        if thread:
            relation = {"rel_type": "m.thread", "event_id": thread}
        if reply_to:
            relation["m.in_reply_to"] = {"event_id": reply_to.id}
        if edits:
            relation = {"rel_type": "m.replace", "event_id": edits}
            content = {"msgtype": "m.text", "body": f"* {text}", "m.new_content": content}
        return self.send(place, {**content, **({"m.relates_to": relation} if relation else {})})

    def react(self, place, message, emoji):
        relation = {"rel_type": "m.annotation", "event_id": message.id, "key": emoji}
        self.send(place, {"m.relates_to": relation}, "m.reaction")

    def post(self, room, content, kind="m.room.message"):
        """Sends an event just as it is given."""
        path = "/rooms/{}/send/{}/{}"
        return self.request("PUT", path, room, kind, uuid.uuid4().hex, body=content)["event_id"]

    def set_state(self, room, kind, content, key=""):
        self.request("PUT", "/rooms/{}/state/{}/{}", room, kind, key, body=content)

    def create(self, preset="public_chat", encrypted=None, **options):
        state = [ENCRYPTION] if (self.encrypts if encrypted is None else encrypted) else []
        body = {"preset": preset, "initial_state": state, **options}
        return self.request("POST", "/createRoom", body=body)["room_id"]

    def open_chat(self, **how):
        return self.create("trusted_private_chat", invite=[self.bot], is_direct=True, **how)

    def direct(self):
        if not self.chat:
            self.chat = self.open_chat()
            self.await_membership(self.chat, self.bot)
        return self.chat

    def invitations(self):
        """The rooms to which this person is invited just now, and the state that each shows."""
        # Synapse would answer a request that it has seen before from its cache.
        unseen = json.dumps({"presence": {"types": [uuid.uuid4().hex]}})
        news = self.request("GET", "/sync?filter={}", unseen)
        invited = news.get("rooms", {}).get("invite", {})
        return {room: part["invite_state"]["events"] for room, part in invited.items()}

    def act(self, room, action, user=None):
        """join, leave; or invite, kick, ban someone."""
        self.request("POST", "/rooms/{}/{}", room, action, body={"user_id": user} if user else {})


class NioPerson(MatrixPerson):
    def __init__(self, name, session, bot):
        super().__init__(name, session, bot)
        call(self._connect())

    async def _connect(self):
        config = nio.AsyncClientConfig(encryption_enabled=False, max_timeout_retry_wait_time=0.5)
        self.client = nio.AsyncClient(self.session.base, self.user, config=config)
        self.client.access_token, self.client.user_id = self.session.token, self.user
        self.syncing = LOOP.create_task(self._sync(await self.client.sync()))

    async def _sync(self, news):
        since = news.next_batch
        while True:
            news = await self.client.sync(30000, {"room": {"timeline": {"limit": 100}}}, since)
            if isinstance(news, nio.SyncError):
                await asyncio.sleep(0.1)
                continue
            since = news.next_batch
            for room, part in news.rooms.join.items():
                for event in [*part.state, *part.timeline.events]:
                    self.take(room, event.source)

    def send(self, room, content, kind="m.room.message"):
        return call(self.client.room_send(room, kind, content)).event_id

    def disconnect(self):
        async def close():
            self.syncing.cancel()
            await self.client.close()

        call(close())
