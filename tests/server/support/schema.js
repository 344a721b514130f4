// Holds messages and lines against proto/schema/, and more strictly than a reader would: a field that
// its schema doesn't list is an error here, so that the schemas can't fall behind.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { root } from "./program.js";

const folder = join(root, "proto/schema");
export const closed = (_, value) =>
  value?.properties && value.type === "object" ? { ...value, additionalProperties: false } : value;

export const schemaNames = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".json"));
const ajv = new Ajv({ allowUnionTypes: true });
for (const name of schemaNames) {
  ajv.addSchema(JSON.parse(readFileSync(join(folder, name), "utf8"), closed), `file:///${name}`);
}

export const schemasUsed = new Set();

/** `side` is "client", "server" or "recording". */
export function assertFitsSchema(side, value) {
  const name = `${side}/${value.type}.json`;
  const validate = ajv.getSchema(`file:///${name}`);
  assert.ok(validate, `there is no schema ${name}`);
  if (!validate(value)) assert.fail(`${name}: ${ajv.errorsText(validate.errors)} in ${JSON.stringify(value)}`);
  schemasUsed.add(name);
}
