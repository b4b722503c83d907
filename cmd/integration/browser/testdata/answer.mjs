// Answers a JSON list of requests with the pounce.js of a site, and exits without closing it.

import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const { load } = await import(pathToFileURL(`${process.argv[2]}/pounce.js`));
const pounce = await load();
const replies = await Promise.all((await json(process.stdin)).map((request) => pounce.ask(request)));
console.log(JSON.stringify(replies.map((reply) => ({ ...reply, observation: undefined, mask: undefined, policy: undefined }))));
