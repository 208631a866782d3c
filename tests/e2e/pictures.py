"""Reads the bot's pictures as a client would, and checks how they travelled."""

import base64
import ssl
import struct
import urllib.request
from dataclasses import dataclass

from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from nio.crypto import decrypt_attachment

from matrix_network import MatrixNetwork
from omemo_network import OmemoNetwork
from omemo_people import OMEMO
from people import PATIENCE, Heard

PNG = b"\x89PNG\r\n\x1a\n"
OOB = "{jabber:x:oob}"


@dataclass
class Picture:
    png: bytes
    message: Heard
    caption: Heard
    description: str | None  # OMEMO has no place for one.


def download(url, authority, headers=None):
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}),
        urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile=authority)),
    )
    with opener.open(urllib.request.Request(url, None, headers or {}), timeout=PATIENCE) as reply:
        return reply.read()


def size_of(png):
    assert png.startswith(PNG)
    assert png.endswith(b"IEND\xaeB`\x82")
    return struct.unpack(">II", png[16:24])


def matrix_png(network, person, content):
    assert content["msgtype"] == "m.image"
    assert content["filename"] == "board.png"
    file = content["file"] if network.strict else content
    data = download(
        f"{network.server.tls_url}/_matrix/client/v1/media/download/{file['url'][6:]}",
        network.server.authority,
        {"Authorization": f"Bearer {person.session.token}"},
    )
    if network.strict:
        assert "url" not in content
        assert PNG not in data
        assert base64.b64decode(file["iv"] + "==")[8:] == bytes(8)
        data = decrypt_attachment(data, file["key"]["k"], file["hashes"]["sha256"], file["iv"])
    width, height = size_of(data)
    assert content["info"] == {"mimetype": "image/png", "w": width, "h": height, "size": len(data)}
    return data


def _hear_on_matrix(network, person, place):
    message = person.hear(place)
    if network.strict:
        assert message.raw["wire"]["type"] == "m.room.encrypted"
        assert "mxc://" not in str(message.raw["wire"])
    png = matrix_png(network, person, message.raw["content"])
    return Picture(png, message, message, message.text)


def _hear_on_xmpp(network, person, place):
    if not isinstance(network, OmemoNetwork):
        message, caption = person.hear(place), person.hear(place)
        assert message.raw.findtext(f"{OOB}x/{OOB}url") == message.text
        png = download(message.text, network.server.authority)
        return Picture(png, message, caption, message.raw.findtext(f"{OOB}x/{OOB}desc"))

    message, caption = person.hear(place), person.hear(place)
    for part in (message, caption):
        assert part.raw.find(f"{{{OMEMO}}}encrypted") is not None
        assert part.raw.find(f"{OOB}x") is None
        assert part.raw.findtext("{jabber:client}body") == "This message is encrypted with OMEMO."
    assert message.text.startswith("aesgcm://")
    url, fragment = message.text.replace("aesgcm", "https", 1).split("#")
    secret = bytes.fromhex(fragment)
    assert len(secret) == 12 + 32
    data = download(url, network.server.authority)
    png = AESGCM(secret[12:]).decrypt(secret[:12], data, None)
    return Picture(png, message, caption, None)


def hear_picture(network, person, place):
    hear = _hear_on_matrix if isinstance(network, MatrixNetwork) else _hear_on_xmpp
    picture = hear(network, person, place)
    assert min(size_of(picture.png)) >= 360
    return picture
