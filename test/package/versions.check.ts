import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import jestConfig from '../../jest.config.js';
import { describeOnServer } from '../support/on-server.js';
import { root } from '../support/processes.js';
import { describeCommand } from './command.js';
import { edit, INSTALL_MS, run, subpaths, tarball } from './run.js';

const OLDEST_NODE = process.env.TEST_OLDEST_NODE ?? process.execPath;

/** Tests of the libs' main behaviour that use only what the package exports. */
const specs = [
  'test/adoption/existing-app.spec.ts',
  'test/adoption/nest-tools.spec.ts',
  'test/database/migrating.spec.ts',
  'test/import/own-resources.spec.ts',
  'test/leaks/leaky-fixture.spec.ts',
  'test/resources/writing.spec.ts',
  'test/workflow/transitions.spec.ts',
];

describeOnServer('the supported versions', () => {
  let outside: string;
  let installs: Record<'oldest' | 'newest', Promise<string>>;

  async function install(name: string, change = (code: string) => code) {
    const app = join(outside, name);
    cpSync(join(root, 'test/package', name), app, { recursive: true });
    for (const folder of ['examples/existing-app', 'test'])
      cpSync(join(root, folder), join(app, 'src', folder), {
        recursive: true,
        filter: (path) => path !== join(root, 'test/package'),
      });
    for (const file of readdirSync(join(app, 'src'), { recursive: true, encoding: 'utf8' }))
      if (file.endsWith('.ts')) edit(join(app, 'src', file), change);
    await run(app, 'npm', 'install', '--ignore-scripts', tarball);
    return app;
  }

  beforeAll(async () => {
    outside = mkdtempSync(join(tmpdir(), 'keelson-versions-'));
    // A CommonJS app writes its imports without an ending.
    const withoutEndings = (code: string) => code.replaceAll(/(from '\.[^']*)\.js'/g, "$1'");
    installs = { oldest: install('oldest', withoutEndings), newest: install('newest') };
    await Promise.allSettled(Object.values(installs));
  }, INSTALL_MS);
  afterAll(() => rmSync(outside, { recursive: true, force: true }), INSTALL_MS);

  describe('Nest 11.0, TypeORM 0.3.20 and class-validator 0.14, as CommonJS', () => {
    const node = async (...args: string[]) => run(await installs.oldest, OLDEST_NODE, ...args);

    it('gets no second copy of a package that it must share', async () => {
      const shared = '#typeorm, #pg, #class-validator, #class-transformer, [name=@nestjs/core]';
      expect(JSON.parse(await run(await installs.oldest, 'npm', 'query', shared))).toHaveLength(5);
    });

    it.each(['nodenext nodenext', 'commonjs node10'])('compiles the existing app as %s', async (mode) => {
      const [module, resolution] = mode.split(' ');
      await node(
        'node_modules/typescript/bin/tsc',
        '--noEmit',
        '--module',
        module!,
        '--moduleResolution',
        resolution!,
      );
    });

    it('gets the same module from require and import', async () => {
      const compare = `Promise.all(${JSON.stringify(subpaths)}.map(async (lib) => require(lib) === (await import(lib))))`;
      expect(
        JSON.parse(await node('-e', `${compare}.then((same) => console.log(JSON.stringify(same)))`)),
      ).toEqual(subpaths.map(() => true));
    });

    it('refuses to load the CommonJS copy beside the ES modules', async () => {
      await expect(
        node('-e', `require('keelson/core'); require('./node_modules/keelson/dist/cjs/core/src/index.js')`),
      ).rejects.toThrow('Keelson was loaded both by import and by require');
    });

    it(
      "passes the tests under Nest's own Jest set-up",
      async () => {
        const everyLib = `it.each(${JSON.stringify(subpaths)})('loads %s', (lib) => void require(lib));`;
        writeFileSync(join(await installs.oldest, 'src/every-lib.spec.ts'), everyLib);
        await node(
          'node_modules/jest/bin/jest.js',
          '--runInBand',
          '--testTimeout=120000',
          'every-lib',
          ...specs,
        );
      },
      INSTALL_MS,
    );

    describeCommand(() => installs.oldest);
  });

  it(
    'passes the tests on the newest versions, as ES modules',
    async () => {
      const { extensionsToTreatAsEsm, transform, testTimeout } = jestConfig;
      const [[pattern, [, swc]]] = Object.entries(transform);
      const config = {
        rootDir: join(await installs.newest, 'src'),
        extensionsToTreatAsEsm,
        transform: { [pattern]: [join(root, 'node_modules/@swc/jest'), swc] },
        moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': ['$1.ts', '$1.js'] },
        testTimeout,
      };
      const jest = ['--experimental-vm-modules', join(root, 'node_modules/jest/bin/jest.js')];
      await run(
        config.rootDir,
        process.execPath,
        ...jest,
        '--runInBand',
        '--config',
        JSON.stringify(config),
        ...specs,
      );
    },
    INSTALL_MS,
  );
});
