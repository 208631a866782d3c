// Devices of matrix-js-sdk, with its Rust cryptography, that trust only cross-signed devices.
// Each line in is a request; each line out is an answer to one, or an event that a device has read.
import { webcrypto } from "node:crypto";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

// The library expects these of Node.js 22.
globalThis.crypto ??= webcrypto;
Promise.withResolvers ??= () => {
    const parts = {};
    parts.promise = new Promise((resolve, reject) => Object.assign(parts, { resolve, reject }));
    return parts;
};
console.log = console.info = console.debug = () => {};

const { resolve } = createRequire(`${process.argv[2]}/`);
const sdk = await import(resolve("matrix-js-sdk"));
const { OnlySignedDevicesIsolationMode } = await import(
    resolve("matrix-js-sdk/lib/crypto-api/index.js")
);
const clients = new Map();
const write = (line) => process.stdout.write(`${JSON.stringify(line)}\n`);
const quiet = { getChild: () => quiet, error: console.error };
quiet.trace = quiet.debug = quiet.info = quiet.warn = () => {};

async function report(client, event) {
    const shield = event.isEncrypted() && (await client.getCrypto().getEncryptionInfoForEvent(event));
    write({
        device: client.getDeviceId(),
        room: event.getRoomId(),
        event: {
            sender: event.getSender(),
            event_id: event.getId(),
            state_key: event.getStateKey(),
            content: event.getOriginalContent(),
            wire: event.event,
            shield: shield?.shieldColour,
        },
    });
}

// The library refuses a key that comes before its own query of the sender's identity is answered,
// and does not look again. A device that is truly unsigned is still refused after this.
async function awaitIdentity(client, event) {
    const unsure = ["UNSIGNED_SENDER_DEVICE", "UNKNOWN_SENDER_DEVICE"];
    for (let tries = 0; tries < 100 && unsure.includes(event.decryptionFailureReason); tries++) {
        await sleep(100);
        await event.attemptDecryption(client.getCrypto(), { isRetry: true });
    }
}

function listen(client) {
    let queue = Promise.resolve();
    client.on(sdk.ClientEvent.Event, (event) => {
        if (!event.getRoomId()) return;
        queue = queue.then(async () => {
            await client.decryptEventIfNeeded(event);
            await awaitIdentity(client, event);
            if (!event.isDecryptionFailure()) return report(client, event);
            console.error(`${client.getUserId()}: ${event.decryptionFailureReason}`);
            event.on(sdk.MatrixEventEvent.Decrypted, () => {
                if (!event.isDecryptionFailure()) report(client, event);
            });
        });
    });
}

const operations = {
    // A second device is signed with the secrets of `sibling`, as after a login by QR code.
    async start({ device, base, user, token, sibling }) {
        const client = sdk.createClient({
            baseUrl: base,
            userId: user,
            deviceId: device,
            accessToken: token,
            logger: quiet,
            disableVoip: true,
        });
        clients.set(device, client);
        await client.initRustCrypto({ useIndexedDB: false });
        const crypto = client.getCrypto();
        crypto.setDeviceIsolationMode(new OnlySignedDevicesIsolationMode());
        listen(client);
        await client.startClient({ initialSyncLimit: 0 });
        while (!client.isInitialSyncComplete()) await sleep(10);
        await crypto.userHasCrossSigningKeys();
        if (sibling) {
            await crypto.importSecretsBundle(
                await clients.get(sibling).getCrypto().exportSecretsBundle(),
            );
            await crypto.crossSignDevice(device);
        } else {
            await crypto.bootstrapCrossSigning({ authUploadDeviceSigningKeys: (send) => send(null) });
        }
    },

    async send({ device, room, content, kind }) {
        const client = clients.get(device);
        while (!client.getRoom(room)?.getMember(client.getUserId())) await sleep(10);
        return (await client.sendEvent(room, kind, content)).event_id;
    },

    rotate: ({ device, room }) => clients.get(device).getCrypto().forceDiscardSession(room),

    // Stops syncing, but keeps the keys.
    pause: ({ device }) => clients.get(device).syncApi.stop(),
};

for await (const line of createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    try {
        write({ result: (await operations[request.operation](request)) ?? null });
    } catch (error) {
        write({ error: String(error.stack) });
    }
}
process.exit(0);
