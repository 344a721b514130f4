// Takes Gridstep's webhooks, and prints each event once. It needs `npm install standardwebhooks`.
// usage: node receiver.js SECRET_FILE PORT
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";

const [secretFile, port] = process.argv.slice(2);
const webhook = new Webhook(readFileSync(secretFile, "utf8").trim());
// A real backend keeps these in its database, in one transaction with what the event changes.
const seen = new Set();

function handle({ type, data }) {
  if (type === "session.ended") {
    const winners = (data.result.winners ?? []).map((seat) => data.players[seat]);
    console.log(`${data.game} ended, won by ${JSON.stringify(winners)}`);
  } else if (type === "turn.started") {
    console.log(`${JSON.stringify(data.player)} must move by ${data.deadline}`);
  }
}

const server = createServer(async (request, response) => {
  let event;
  try {
    // The signature is of the body as it came, so nothing may parse that first.
    event = webhook.verify(await text(request), request.headers);
  } catch {
    return response.writeHead(401).end();
  }
  const id = request.headers["webhook-id"];
  if (!seen.has(id)) handle(event);
  seen.add(id);
  response.writeHead(204).end();
});
server.listen(Number(port), "127.0.0.1", () => console.log(`listening on http://127.0.0.1:${server.address().port}`));
