// Serves a JavaScript file's exported functions over the protocol: `node host.mjs FILE OP...`.
import { basename } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [file, ...ops] = process.argv.slice(2);
const write = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr); // so that the file may print

function fail(message) {
  console.error(`${basename(file)}: ${message}`);
  process.exit(1);
}

const loaded = await import(pathToFileURL(file)).catch(fail);
const exported = { ...loaded.default, ...loaded };
const offered = ops.filter((op) => typeof exported[op] === "function");
const declared = exported.CONVENTIONS ?? {};
if (!Object.keys(declared).every((op) => ops.includes(op))) {
  fail('CONVENTIONS must map ops to their conventions: {svd: {precision: "float32"}}');
}

function plain(_key, value) {
  if (typeof value === "number" && !Number.isFinite(value)) return String(value);
  if (typeof value === "bigint") return Number(value);
  if (value instanceof Map) return Object.fromEntries(value);
  return ArrayBuffer.isView(value) || value instanceof Set ? Array.from(value) : value;
}

async function answer(op, args) {
  if (op !== "hello") return exported[op](args);
  const entries = offered.map((name) => [name, declared[name] ?? {}]);
  return { name: exported.NAME ?? basename(file), ops: Object.fromEntries(entries) };
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, op, args } = JSON.parse(line);
  try {
    write(JSON.stringify({ id, result: await answer(op, args) }, plain) + "\n");
  } catch (error) {
    const unsupported = /NotImplemented|^(Error: )?(unsupported|not implemented)/i.test(String(error));
    write(JSON.stringify({ id, [unsupported ? "unsupported" : "error"]: String(error) }) + "\n");
  }
}
write("", () => process.exit(0));
