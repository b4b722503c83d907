// Tests the pounce.js of a site. Its arguments are the site's directory and the repository's.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile, readdir } from "node:fs/promises";
import { createServer } from "node:http";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

const [site, repository] = process.argv.slice(2);
const { load } = await import(pathToFileURL(`${site}/pounce.js`));
const checkpoint = await readFile(`${site}/policies/circlecat-1.safetensors`);
const opening = { game: "circlecat:blocks=0", moves: ["f4"] };

async function host(t) {
  const self = { asked: [], spoil: (path, bytes) => bytes };
  const server = createServer(async ({ url }, response) => {
    self.asked.push(url);
    const bytes = self.spoil(url, await readFile(site + url));
    response.writeHead(bytes ? 200 : 503).end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return Object.assign(self, { base: `http://127.0.0.1:${server.address().port}` });
}

test("a policy is fetched once, when it is first needed", async (t) => {
  const { base, asked } = await host(t);
  const pounce = await load({ base });
  await pounce.ask({ ...opening, agent: "greedy" });
  assert.deepEqual(asked, ["/pounce.wasm"]);
  await pounce.ask(opening);
  await pounce.ask({ ...opening, agent: "pretrained:level=2" });
  assert.deepEqual(asked, ["/pounce.wasm", "/policies/index.json", "/policies/circlecat-1.safetensors", "/policies/circlecat-2.safetensors"]);
});

test("a failed download is named, and tried again", async (t) => {
  const files = await host(t);
  files.spoil = () => undefined;
  await assert.rejects(load(files), /cannot download .*pounce\.wasm \(status 503\)/);
  files.spoil = () => "<html>";
  await assert.rejects(load(files), /pounce\.wasm is damaged/);
  files.spoil = (path, bytes) => (path.endsWith(".wasm") ? bytes : "<html>");
  const pounce = await load(files);
  assert.match((await pounce.ask(opening)).error, /index\.json is damaged/);
  files.spoil = (path, bytes) => (path.endsWith(".json") ? bytes : undefined);
  assert.match((await pounce.ask(opening)).error, /cannot download .*circlecat-1\.safetensors/);
  files.spoil = (path, bytes) => bytes.subarray(0, 5000);
  assert.match((await pounce.ask(opening)).error, /policy of circlecat .* cannot be used/);
  files.spoil = (path, bytes) => bytes;
  assert.ok((await pounce.ask(opening)).move);
});

test("a checkpoint of one's own plays, and a damaged one takes nothing away", async () => {
  const pounce = await load();
  await pounce.add("mine", checkpoint);
  const flipped = Uint8Array.from(checkpoint);
  flipped[flipped.length - 9] ^= 1;
  for (const bytes of [flipped, checkpoint.subarray(0, 999), new ArrayBuffer(0)]) {
    await assert.rejects(pounce.add("mine", bytes), /cannot use checkpoint mine/);
  }
  await assert.rejects(pounce.add("mine", "best.safetensors"), /as its bytes/);
  await assert.rejects(pounce.add("greedy", checkpoint), /another name/);
  const request = { ...opening, analyze: true };
  assert.deepEqual(await pounce.ask({ ...request, agent: "mine:sims=8" }), await pounce.ask({ ...request, agent: "pretrained:sims=8" }));
  assert.match((await pounce.ask({ agent: "mine", game: "dots" })).error, /mine was trained on circlecat/);
});

test("every released kind of checkpoint plays at every level", async () => {
  const [pounce, runs] = [await load(), `${repository}/train/testdata/format1`];
  const files = (await readdir(runs, { recursive: true })).filter((name) => name.endsWith("best.safetensors"));
  assert.ok(files.length >= 3);
  for (const file of files) {
    const bytes = await readFile(`${runs}/${file}`);
    await pounce.add("old", bytes);
    const { game } = JSON.parse(bytes.subarray(8, 8 + bytes.readUInt32LE())).__metadata__;
    for (let level = 1; level <= 10; level++) {
      const { error, legal, move } = await pounce.ask({ agent: `old:level=${level}`, game, seed: level });
      assert.ok(legal?.includes(move), error);
    }
  }
});

test("a bad request gets an error, and the next an answer", async () => {
  const pounce = await load();
  const loop = {};
  loop.game = loop;
  for (const [request, says] of [
    [null, /a request is an object/],
    [{}, /no game is named/],
    [loop, /circular/],
    [{ game: "dots", move: [] }, /unknown field "move"/],
    [{ game: "dots", moves: ["z9"] }, /move 1/],
    [{ game: "dots", seed: -1 }, /seed/],
    [{ game: "dots", moves: ["a".repeat(1 << 20)] }, /longer than the limit/],
    [{ game: "circlecat" }, /starts at random/],
    [{ game: "dots", agent: "exec:ls" }, /unknown agent "exec"/],
    [{ game: "dots", agent: "pretrained:level=11" }, /1 to 10/],
  ]) {
    assert.match((await pounce.ask(request)).error, says);
  }
  assert.ok((await pounce.ask(opening)).move);
  pounce.close();
  assert.match((await pounce.ask(opening)).error, /closed/);
});

test("a search leaves the main thread free, and can be stopped", async () => {
  const pounce = await load();
  await pounce.add("mine", checkpoint);
  const stop = new AbortController();
  setTimeout(() => stop.abort(), 100);
  const [long, next] = [pounce.ask({ ...opening, agent: "mine:time=1h" }, stop), pounce.ask({ ...opening, agent: "mine" })];
  await assert.rejects(long, { name: "AbortError" });
  assert.ok((await next).move);
});

test("the docs' program prints what they say", async () => {
  const [, program, printed] = (await readFile(`${repository}/docs/ship.md`, "utf8")).match(/```js\n(.*?)```\s*```\n(.*?)```/s);
  assert.equal(execFileSync(process.execPath, ["--input-type=module", "-e", program], { cwd: site, encoding: "utf8" }), printed);
});
