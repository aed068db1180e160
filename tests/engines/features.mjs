// node features.mjs '{"safari_ios": 16}' FILE...
// Prints, as JSON, each feature in these files that MDN's data says one of those browsers lacks.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { extname } from "node:path";
import { parse } from "acorn";
import { fullAncestor } from "acorn-walk";
import * as csstree from "css-tree";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const [oldest, ...files] = process.argv.slice(2);
const at = (path) => path.split(".").reduce((node, key) => node?.[key], data)?.__compat;
const version = (text) => Number.parseFloat(String(text).replace("≤", ""));

// `prefixes` are the ones that the same rule spells out too.
function lacking(path, prefixes = []) {
  const support = at(path)?.support;
  if (!support) return [];
  return Object.entries(JSON.parse(oldest))
    .filter(
      ([browser, release]) =>
        ![support[browser]]
          .flat()
          .some(
            (each) =>
              version(each.version_added) <= release &&
              !(version(each.version_removed) <= release) &&
              !each.flags &&
              !each.alternative_name &&
              (!each.prefix || prefixes.includes(each.prefix)),
          ),
    )
    .map(([browser]) => browser);
}

function* inQuery(text) {
  if (/\([^()]*[<>][^()]*\)/.test(text)) yield ["css.at-rules.media.range_syntax"];
  for (const [, name] of text.matchAll(/\((?:min-|max-)?([a-z-]+)/g))
    yield [`css.at-rules.media.${name}`];
}

const UNITS = {
  dv: "viewport_percentage_units_dynamic",
  sv: "viewport_percentage_units_small",
  lv: "viewport_percentage_units_large",
  cq: "container_query_length_units",
};
const FUNCTIONS = [
  "css.types",
  "css.types.color",
  "css.types.image",
  "css.types.gradient",
  "css.types.basic-shape",
];

function* inDeclaration({ property, value }, block) {
  const path = `css.properties.${property}`;
  const names = block?.children.toArray().map((each) => each.property) ?? [];
  const prefixes = ["-webkit-", "-moz-"].filter((prefix) => names.includes(prefix + property));
  yield [path, prefixes];
  const parts = value.children?.toArray() ?? [];
  if (property === "text-decoration" && parts.length > 1)
    yield [`${path}.includes_color-and-style`];
  if (lacking(path, prefixes).length) return;
  for (const part of parts) {
    if (part.type === "Identifier") yield [`${path}.${part.name}`, prefixes];
  }
}

function inStyles(source) {
  const found = [];
  csstree.walk(csstree.parse(source, { parseCustomProperty: true }), function (node) {
    const { type, name, unit } = node;
    if (type === "Declaration") found.push(...inDeclaration(node, this.block));
    if (type === "Atrule") found.push([`css.at-rules.${name}`]);
    if (type === "Atrule" && name === "media")
      found.push(...inQuery(csstree.generate(node.prelude)));
    if (type.startsWith("Pseudo")) found.push([`css.selectors.${name}`]);
    if (type === "Nth" && node.selector) found.push(["css.selectors.nth-child.of_syntax"]);
    if (type === "Function") found.push(...FUNCTIONS.map((group) => [`${group}.${name}`]));
    if (type === "Dimension") found.push([`css.types.length.${UNITS[unit.slice(0, 2)] ?? unit}`]);
    // The parser leaves a nested rule that has no ampersand as raw text.
    const nested = type === "NestingSelector" || (type === "Raw" && node.value.includes("{"));
    if (nested) found.push(["css.selectors.nesting"]);
  });
  return found;
}

const owners = ["api", "javascript.builtins", "javascript.builtins.Intl"].flatMap((group) =>
  Object.keys(group.split(".").reduce((node, key) => node[key], data)).map(
    (name) => `${group}.${name}`,
  ),
);

// With no types to go by, a name counts as missing only if everything that has it is too new.
function member(name, suffix = "") {
  const paths = owners.map((owner) => `${owner}.${name}${suffix}`).filter(at);
  const fits = paths.sort((a, b) => lacking(a).length - lacking(b).length);
  return fits.length ? [[fits[0], [], `.${name}${suffix}`]] : [];
}

function inScript(source) {
  const found = [];
  const own = new Set();
  const members = [];
  // Newer syntax than this fails to parse.
  const tree = parse(source, { ecmaVersion: 2022, sourceType: "module" });
  fullAncestor(tree, (node, _, ancestors) => {
    const parent = ancestors.at(-2);
    if (node.key?.name) own.add(node.key.name);
    if (node.type === "StaticBlock")
      found.push(["javascript.classes.static.initialization_blocks"]);
    if (/\(\?<[=!]/.test(node.regex?.pattern))
      found.push(["javascript.regular_expressions.lookbehind_assertion"]);
    if (node.type === "Identifier")
      found.push([`api.${node.name}`], [`javascript.builtins.${node.name}`]);
    if (node.type === "CallExpression") {
      const [first] = node.arguments;
      const called = node.callee.name ?? node.callee.property?.name;
      if (node.callee.name) found.push([`api.Window.${called}`]);
      if (called === "matchMedia") found.push(...inQuery(String(first.value)));
      if (
        /^(matches|closest|querySelector(All)?)$/.test(called) &&
        typeof first?.value === "string"
      ) {
        found.push(...inStyles(`${first.value} {}`));
      }
      if (/^(listen|addEventListener)$/.test(called) && first?.value)
        found.push(...member(first.value, "_event"));
    }
    // An optional call has a way round.
    if (
      node.type === "MemberExpression" &&
      !node.computed &&
      !(parent.optional && parent.callee === node)
    ) {
      members.push(node);
    }
  });
  for (const { object, property } of members) {
    const exact = [
      `javascript.builtins.${object.name}.${property.name}`,
      `api.${object.name}.${property.name}_static`,
    ].find(at);
    if (exact) found.push([exact]);
    else if (!own.has(property.name) && object.property?.name !== "dataset")
      found.push(...member(property.name));
  }
  return found;
}

function inTemplate(source) {
  const found = [];
  for (const [, tag, rest] of source
    .replace(/\{%.*?%\}|\{\{.*?\}\}/g, " ")
    .matchAll(/<([a-z]+)([^>]*)>/g)) {
    found.push([`html.elements.${tag}`]);
    for (const [, name, value] of rest.matchAll(/([a-z-]+)(?:="([^"]*)")?/g)) {
      const path = `html.elements.${tag}.${name}`;
      found.push(
        [`html.global_attributes.${name}`],
        [path],
        [`${path}.${value}`],
        [`${path}_${value}`],
      );
    }
  }
  return found;
}

const READERS = { ".css": inStyles, ".js": inScript, ".html": inTemplate };
const faults = {};
for (const file of files) {
  for (const [path, prefixes, name = path] of READERS[extname(file)](readFileSync(file, "utf8"))) {
    const browsers = lacking(path, prefixes);
    if (browsers.length) faults[name] = `${browsers.join(", ")}: ${file}`;
  }
}
console.log(JSON.stringify(faults));
