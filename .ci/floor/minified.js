// Fails if minifying changes a script's tokens: rjsmin takes some regular expressions for code.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { tokenize } from "espree";

const MINIFY = "import json, rjsmin, sys; print(json.dumps([rjsmin.jsmin(each) for each in json.load(sys.stdin)]))";
const files = process.argv.slice(2);
const sources = files.map((file) => readFileSync(file, "utf8"));
const minified = JSON.parse(execFileSync("uv", ["run", "python", "-c", MINIFY], { input: JSON.stringify(sources) }));
const tokens = (source) => tokenize(source, { ecmaVersion: 2020, sourceType: "module" }).map(({ value }) => value);

files.forEach((file, order) => {
  const after = tokens(minified[order]);
  const changed = tokens(sources[order]).find((token, place) => token !== after[place]);
  if (changed === undefined) return;
  console.error(`${file}: minifying changes ${changed}`);
  process.exitCode = 1;
});
