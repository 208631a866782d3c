"""The peer: a matrix-nio bot with its crypto store on. Arguments: URL USER ROOM CA_FILE REPLY"""

import asyncio
import ssl
import sys

import nio

url, user, room, authority, reply = sys.argv[1:]


async def main():
    trust = ssl.create_default_context(cafile=authority)
    client = nio.AsyncClient(url, user, store_path=".", ssl=trust)

    async def on_message(_, event):
        if event.body.startswith("!"):
            content = {"msgtype": "m.text", "body": reply}
            await client.room_send(room, "m.room.message", content, ignore_unverified_devices=True)

    await client.login("secret")
    await client.keys_upload()
    await client.join(room)
    await client.sync()
    client.add_event_callback(on_message, nio.RoomMessageText)
    print("joined", flush=True)
    await client.sync_forever(30000)


asyncio.run(main())
