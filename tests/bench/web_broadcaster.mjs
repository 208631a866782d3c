// node web_broadcaster.mjs PORT: a GET opens a stream of server-sent events, and the body of a POST
// goes to every stream. It checks nothing and stores nothing.
import { createServer } from "node:http";

const streams = new Set();

function watch(response) {
    response.writeHead(200, { "Content-Type": "text/event-stream", "Cache-Control": "no-store" });
    response.write("data: {}\n\n");
    streams.add(response);
    response.on("close", () => streams.delete(response));
}

function broadcast(request, response) {
    const parts = [];
    request.on("data", (part) => parts.push(part));
    request.on("end", () => {
        const event = Buffer.concat(parts);
        for (const stream of streams) stream.write(event);
        response.end('{"ok":true}');
    });
}

createServer((request, response) =>
    request.method === "POST" ? broadcast(request, response) : watch(response),
).listen(Number(process.argv[2]), "127.0.0.1", () => console.log("listening"));
