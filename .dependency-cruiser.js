/** The libs that each lib may import. `testing` may import any. */
const mayImport = {
  core: [],
  database: ['core'],
  cli: ['core'],
  audit: ['core'],
  masking: ['core', 'audit'],
  'sensitive-reads': ['core', 'audit'],
  workflow: ['core', 'audit', 'resources'],
  import: ['core', 'audit', 'resources'],
  files: ['core', 'audit', 'resources'],
  session: ['core', 'audit', 'operations'],
  jobs: ['core', 'audit'],
  operations: ['core'],
  resources: ['core', 'audit', 'masking', 'sensitive-reads'],
  scheduler: ['core', 'audit', 'jobs', 'resources'],
  notifications: ['core', 'audit', 'jobs'],
  privacy: ['core', 'audit', 'masking', 'sensitive-reads', 'jobs'],
  agents: ['core', 'audit', 'resources'],
  openapi: ['core', 'resources'],
  ui: ['core'],
  vite: [],
};

const browser = '^(libs/ui/browser|apps/web)/';
const publicEntry = '^libs/[^/]+/src/index\\.ts$';
const internalEntry = '^libs/[^/]+/src/internal\\.ts$';
const apiTypes = '^libs/[^/]+/src/api\\.ts$';
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    ...Object.entries(mayImport).map(([lib, allowed]) =>
      forbid(
        `${lib}-keeps-to-its-row`,
        { path: `^libs/${lib}/src/` },
        { path: '^libs/', pathNot: `^libs/(${[lib, ...allowed].join('|')})/` },
      ),
    ),
    forbid('libs-know-no-app', { path: '^libs/' }, { path: '^(apps|migrations)/' }),
    forbid(
      'a-lib-is-entered-by-its-entries',
      { path: '^(libs/[^/]+)/', pathNot: browser },
      { path: '^libs/', pathNot: ['^$1/', publicEntry, internalEntry, apiTypes] },
    ),
    forbid(
      'the-app-uses-only-what-adopters-can',
      { path: '^(apps/server|migrations)/' },
      { path: '^libs/', pathNot: [publicEntry, apiTypes] },
    ),
    forbid(
      'the-browser-takes-only-api-types',
      { path: browser },
      { path: '^(libs/[^/]+/src|apps/server)/', pathNot: '/api\\.ts$' },
    ),
    // Entities that point to each other have to import each other.
    forbid(
      'no-cycles',
      {},
      {
        circular: true,
        viaOnly: { dependencyTypesNot: ['type-only', 'dynamic-import'] },
        via: { pathNot: '\\.entity\\.ts$' },
      },
    ),
    forbid(
      'every-import-resolves',
      {},
      { couldNotResolve: true, pathNot: '^(express|express-serve-static-core)$' },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.spec\\.ts$' },
    tsPreCompilationDeps: true,
    // Follows `keelson/<lib>` to its source, where the package's own exports lead to `dist`.
    tsConfig: { fileName: 'tsconfig.boundaries.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default', 'types'],
    },
  },
};
