// npm run surface [-- --check]
// Writes what programs can rely on into api/, so that a change to it shows in a diff. With --check it only compares.
// Either way it fails if a lib exports a name that the manual does not show.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { build, root } from './set-up.js';

await build();
const libs = [...readdirSync(join(root, 'libs')), 'browser'];
const entryOf = (lib) =>
  join(
    root,
    'dist',
    lib === 'browser' ? 'browser/libs/ui/browser/public.d.ts' : `libs/${lib}/src/index.d.ts`,
  );
const program = ts.createProgram(libs.map(entryOf), {
  module: ts.ModuleKind.NodeNext,
  skipLibCheck: true,
  types: [],
});
const checker = program.getTypeChecker();
const printer = ts.createPrinter({ removeComments: true });

const resolve = (symbol) =>
  symbol?.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
const exportsOf = (lib) =>
  checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entryOf(lib))));
const exported = new Set(libs.flatMap(exportsOf).map(resolve));

/** Spells out a type that is inferred from a zod schema, which is far longer and changes with zod's own types. */
function inferred(symbol, { name, typeParameters }) {
  const { NoTruncation, InTypeAlias, MultilineObjectLiterals } = ts.NodeBuilderFlags;
  const flags = NoTruncation | InTypeAlias | MultilineObjectLiterals;
  const type = checker.getDeclaredTypeOfSymbol(symbol);
  const memberOf = (property) =>
    ts.factory.createPropertySignature(
      undefined,
      property.name,
      property.flags & ts.SymbolFlags.Optional
        ? ts.factory.createToken(ts.SyntaxKind.QuestionToken)
        : undefined,
      checker.typeToTypeNode(checker.getTypeOfSymbol(property), undefined, flags),
    );
  const isPlainObject = type.flags & ts.TypeFlags.Object && checker.getIndexInfosOfType(type).length === 0;
  const node = isPlainObject
    ? ts.factory.createTypeLiteralNode(type.getProperties().map(memberOf))
    : checker.typeToTypeNode(type, undefined, flags);
  return ts.factory.createTypeAliasDeclaration(undefined, name, typeParameters, node);
}

/** Leaves out private members, and the constructors of providers, which only Nest calls. */
function publicPart(node) {
  if (ts.isVariableDeclaration(node)) return node.parent.parent;
  if (!ts.isClassDeclaration(node)) return node;
  const code = readFileSync(node.getSourceFile().fileName.replace(/\.d\.ts$/, '.js'), 'utf8');
  const isProvider = code.includes(`], ${node.name.text});`);
  const members = node.members.filter(
    (member) =>
      !(ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Private) &&
      !(isProvider && ts.isConstructorDeclaration(member)),
  );
  return ts.factory.updateClassDeclaration(
    node,
    node.modifiers,
    node.name,
    node.typeParameters,
    node.heritageClauses,
    members,
  );
}

/** A lib's exports, then the types of ours that they mention and that no lib exports. */
function reportOf(lib) {
  const names = new Map(
    exportsOf(lib)
      .toSorted((a, b) => (a.name < b.name ? -1 : 1))
      .map((symbol) => [resolve(symbol), symbol.name]),
  );
  const collect = (node) => {
    const symbol = ts.isIdentifier(node) && resolve(node.symbol ?? checker.getSymbolAtLocation(node));
    const declaration = symbol?.declarations?.[0];
    const isOurs =
      declaration?.parent &&
      ts.isSourceFile(declaration.parent) &&
      !declaration.parent.fileName.slice(root.length).includes('node_modules');
    if (isOurs && !exported.has(symbol) && !names.has(symbol)) names.set(symbol, undefined);
    ts.forEachChild(node, collect);
  };
  let report = '';
  for (const [symbol, name] of names) {
    if (name !== symbol.name) report += name ? `// exported as ${name}\n` : '// not exported\n';
    for (const declaration of symbol.declarations) {
      const isInferred =
        /\bz\.(infer|input|output)</.test(declaration.getText()) &&
        symbol.flags & ts.SymbolFlags.Type &&
        !ts.isClassDeclaration(declaration);
      const node = isInferred ? inferred(symbol, declaration) : publicPart(declaration);
      collect(node);
      report += `${printer.printNode(ts.EmitHint.Unspecified, node, declaration.getSourceFile()).replace(/^(export )?(declare )?/, '')}\n`;
    }
  }
  return report;
}

/** One line an operation or schema, so that a diff names what changed. */
function openApiDocument() {
  const env = { PATH: process.env.PATH, KEELSON_MCP: 'write' };
  const json = execFileSync(process.execPath, ['dist/apps/server/src/main.js', 'openapi'], {
    cwd: root,
    env,
    maxBuffer: 2 ** 26,
  });
  const format = (value, depth) =>
    depth === 3 || typeof value !== 'object' || Array.isArray(value)
      ? JSON.stringify(value)
      : `{\n${Object.entries(value)
          .map(([key, each]) => `${'  '.repeat(depth + 1)}"${key}": ${format(each, depth + 1)}`)
          .join(',\n')}\n${'  '.repeat(depth)}}`;
  return `${format(JSON.parse(json), 0)}\n`;
}

/** The exports that no page of the manual has in a code span or block. */
function undocumented() {
  const pages = readdirSync(join(root, 'docs'), { recursive: true }).filter((file) => file.endsWith('.md'));
  const code = pages.flatMap((page) =>
    readFileSync(join(root, 'docs', page), 'utf8').match(/```.*?```|`[^`]+`/gs),
  );
  const shown = new Set(code.join(' ').match(/\w+/g));
  return libs.flatMap((lib) =>
    exportsOf(lib).flatMap(({ name }) => (shown.has(name) ? [] : `${name} from keelson/${lib}`)),
  );
}

const missing = undocumented();
if (missing.length > 0) {
  console.error(
    `No page under docs/ shows these exports. Document them, or move them to internal.ts:\n${missing.join('\n')}`,
  );
  process.exit(1);
}

const files = {
  ...Object.fromEntries(libs.map((lib) => [`api/${lib}.txt`, reportOf(lib)])),
  'api/openapi.json': openApiDocument(),
};
const stale = Object.keys(files).filter(
  (file) => !existsSync(join(root, file)) || readFileSync(join(root, file), 'utf8') !== files[file],
);
if (!process.argv.includes('--check')) {
  mkdirSync(join(root, 'api'), { recursive: true });
  for (const file of stale) writeFileSync(join(root, file), files[file]);
} else if (stale.length > 0) {
  console.error(
    `The public surface differs from ${stale.join(', ')}.\nIf that is meant, and breaks no caller, run "npm run surface" and commit the result.`,
  );
  process.exit(1);
}
