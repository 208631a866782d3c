"""The peer: a slixmpp bot that stores nothing. Arguments: JID ROOM PORT CA_FILE REPLY"""

import sys

import slixmpp

jid, room, port, authority, reply = sys.argv[1:]
client = slixmpp.ClientXMPP(jid, "secret")
client.ca_certs = authority
client.register_plugin("xep_0045")


async def on_start(_):
    await client["xep_0045"].join_muc_wait(room, "ultra", maxstanzas=0)
    print("joined", flush=True)


def on_message(message):
    if message["body"].startswith("!"):
        client.send_message(room, reply, mtype="groupchat")


client.add_event_handler("session_start", on_start)
client.add_event_handler("groupchat_message", on_message)
client.connect(("127.0.0.1", int(port)))
client.loop.run_forever()
