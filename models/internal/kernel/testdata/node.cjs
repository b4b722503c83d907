// Runs a Go test as Go's own script does, and shows it its memory, which the vector module shares.
const { execFileSync } = require("node:child_process");

const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (code, imports) => {
  const result = await instantiate(code, imports);
  globalThis.memory = result.instance.exports.mem;
  return result;
};
require(`${execFileSync("go", ["env", "GOROOT"], { encoding: "utf8" }).trim()}/lib/wasm/wasm_exec_node.js`);
