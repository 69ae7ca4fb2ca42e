// Arguments from JSON into the types that the code wants, and any result back into JSON.

const DEEPEST = 5; // levels of a result
const TYPED = { float64: Float64Array, int64: Float64Array, int8: Int8Array, uint8: Uint8Array, bool: Uint8Array };

// For JSON.stringify: a result of an op, or one that is encoded already.
export function plain(_key, value) {
  if (typeof value === "number" && !Number.isFinite(value)) return String(value);
  if (typeof value === "bigint") return Number(value);
  if (value instanceof Map) return Object.fromEntries(value);
  return ArrayBuffer.isView(value) || value instanceof Set ? Array.from(value) : value;
}

// An argument in its holder. An object in it stands for a mapping or a tuple, as in `encoded`.
export function held(value, holder, type) {
  if (value === null || typeof value !== "object") return value;
  if (value.keys && !Array.isArray(value)) {
    const entries = value.keys.map((key, i) => [key.tuple ?? key, held(value.values[i], holder, type)]);
    return holder === "map" ? new Map(entries) : Object.fromEntries(entries);
  }
  const items = value.tuple ?? value;
  if (typeof items[0] === "object") return items.map((item) => held(item, holder, type));
  if (holder === "typed") return (TYPED[type] ?? Float32Array).from(items);
  if (holder === "sampler") return samplerOf(items);
  return holder === "set" ? new Set(items) : items;
}

function samplerOf(samples) {
  let drawn = 0;
  return () => samples[drawn++ % samples.length];
}

// A result with its structure kept. Each object in it is a mapping, whose keys may be of any type.
export function encoded(value, depth = 0) {
  if (value === undefined || typeof value === "function") return null;
  if (value === null || typeof value !== "object") return value;
  if (depth > DEEPEST) return "…";
  const each = (parts) => Array.from(parts, (part) => encoded(part, depth + 1));
  if (value instanceof Map) return { keys: each(value.keys()), values: each(value.values()) };
  const rows = value.to2DArray?.() ?? value.arraySync?.() ?? value.toArray?.(); // a library's matrix
  if (rows || Symbol.iterator in value) return each(rows ?? value);
  return { keys: Object.keys(value), values: each(Object.values(value)) };
}
