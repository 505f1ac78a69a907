/** The configuration reference, as Markdown, from the JSON Schema. */
export function reference({ properties }) {
  const keys = Object.entries(properties);
  const isGroup = ([name, schema]) => rowsBelow(name, schema).length > 0;
  return [
    `## General\n\n${table(keys.filter((key) => !isGroup(key)).map(([name, schema]) => row(name, schema)))}`,
    ...keys
      .filter(isGroup)
      .map(([name, schema]) => `## ${name}\n\n${linked(schema.description)}.\n\n${table(rowsBelow(name, schema))}`),
  ].join('\n\n');
}

const table = (rows) => ['| Key | Default | Meaning |', '| --- | --- | --- |', ...rows].join('\n');
const linked = (text) => text.replace(/docs\/(\w+)\.md/g, '[$1]($1.md)');
const code = (value) => `\`${value}\``;

function rowsBelow(path, { properties = {}, required = [], items, additionalProperties: named, anyOf }) {
  // A key that is either `off` or a group of settings.
  if (anyOf?.[0].enum?.includes('off')) return rowsBelow(path, anyOf[1]);
  if (items) return rowsBelow(`${path}[]`, items);
  if (named) return rowsBelow(`${path}.NAME`, named);
  return Object.entries(properties).flatMap(([key, schema]) => [
    row(`${path}.${key}`, schema, required.includes(key)),
    ...rowsBelow(`${path}.${key}`, schema),
  ]);
}

function row(path, schema, isRequired) {
  if (!schema.description) throw new Error(`${path} has no description`);
  const defaults = [schema.default ?? []].flat().filter((value) => typeof value !== 'object');
  const choices = (schema.enum ?? schema.items?.enum)?.filter(Boolean).map(code).join(', ');
  const meaning = [choices && `${schema.items ? 'Any' : 'One'} of ${choices}`, linked(schema.description)];
  return `| ${code(path)} | ${isRequired ? 'required' : defaults.map(code).join(', ')} | ${meaning.filter(Boolean).join('. ')} |`;
}
