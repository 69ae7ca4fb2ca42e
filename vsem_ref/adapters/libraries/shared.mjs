// What the JavaScript adapters share.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

/** A package as the user's working directory sees it: its exports, and its name and version. */
export async function load(name, file = "") {
  const { resolve } = createRequire(join(process.cwd(), "index.js"));
  const manifests = resolve.paths(name).map((folder) => join(folder, name, "package.json"));
  const manifest = manifests.find(existsSync);
  if (!manifest) throw `No package named '${name}' here: run \`npm install ${name}\``;
  const { version } = JSON.parse(readFileSync(manifest, "utf8"));
  const loaded = await import(pathToFileURL(resolve(name + file)));
  return [loaded.default ?? loaded, `${name} ${version}`];
}

/** The result of `svd`, from the columns of U and V that are wanted. */
export function triplets(u, s, v, columns) {
  return {
    u: u.map((row) => columns.map((j) => row[j])),
    s: columns.map((j) => s[j]),
    vt: columns.map((j) => v.map((row) => row[j])),
  };
}

export const first = (k) => [...Array(k).keys()];

export function refuseWide(matrix) {
  if (matrix.length < matrix[0].length) throw new Error("unsupported: more columns than rows");
}
