// Serves a JavaScript file over the protocol: `node main.mjs FILE NAME OP...`, where NAME may be empty.
// Like the Python host, it decides nothing: it describes the code, and makes the calls that it is sent.
import { basename } from "node:path";
import { createInterface } from "node:readline";
import { Code } from "./code.mjs";
import { definitions, load } from "./loading.mjs";
import { plain } from "./values.mjs";

const [file, name, ...ops] = process.argv.slice(2);
const write = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr); // so that the file may print
const exit = process.exit.bind(process);

function fail(message) {
  console.error(`unusable: ${basename(file)}: ${message}`);
  exit(1);
}

// The error, with the last line that ran in the user's file.
function described(error) {
  const frames = decodeURI(String(error?.stack).replaceAll(/%(?![0-9A-F]{2})/g, "%25")).split("\n");
  const line = frames.find((frame) => frame.includes(basename(file)))?.match(/:(\d+)(:\d+\)?)?$/)?.[1];
  return String(error).replaceAll(/\s+/g, " ").slice(0, 300) + (line ? ` (${basename(file)}, line ${line})` : "");
}

const found = await load(file, name.split(".")[0]).catch((error) => fail(described(error)));
const declared = found.CONVENTIONS ?? {};
if (!Object.keys(declared).every((op) => ops.includes(op))) {
  fail('CONVENTIONS must map ops to their conventions: {svd: {precision: "float32"}}');
}
const offered = name ? [] : ops.filter((op) => typeof found[op] === "function");
const codes = new Map();
for (const wanted of name ? [name] : offered) {
  const code = Code.find(found, wanted);
  if (!code) fail(`there is no ${wanted}; it defines ${definitions(file).join(", ") || "no function"}`);
  codes.set(wanted, code);
}

function hello() {
  const absent = name ? [] : Object.keys(declared).filter((op) => !offered.includes(op));
  return {
    name: found.NAME ?? basename(file),
    ops: name ? declared : Object.fromEntries(offered.map((op) => [op, declared[op] ?? {}])),
    code: Object.fromEntries([...codes].map(([wanted, code]) => [wanted, code.description()])),
    lacking: Object.fromEntries(absent.map((op) => [op, "CONVENTIONS names it, but it is not exported"])),
    definitions: name ? [] : definitions(file),
  };
}

async function answer(op, args) {
  if (op === "hello") return hello();
  return op.startsWith("call ") ? codes.get(args.code).call(args) : found[op](args);
}

if (name) {
  process.exit = (status) => {
    throw Error(`it tried to end the program, with status ${status ?? 0}`);
  };
}
for await (const line of createInterface({ input: process.stdin })) {
  const { id, op, args } = JSON.parse(line);
  try {
    write(JSON.stringify({ id, result: await answer(op, args) }, plain) + "\n");
  } catch (error) {
    const unsupported = /NotImplemented|^(Error: )?(unsupported|not implemented)/i.test(String(error));
    const reply = unsupported ? { unsupported: String(error) } : { error: described(error) };
    write(JSON.stringify({ id, ...reply }) + "\n");
  }
}
write("", () => exit(0));
