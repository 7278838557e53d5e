// Runs the reference app from its sources. Vite serves the browser app on PORT with hot reloading and passes
// calls on to the server, which listens on the next port and restarts after each build that compiles.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { createServer } from 'vite';

const host = '127.0.0.1';
const port = Number(process.env.PORT ?? 3000);
const backEnd = { target: `http://${host}:${port + 1}` };

const web = await createServer({
  configFile: 'vite.config.ts',
  base: '/',
  clearScreen: false,
  server: { host, port, strictPort: true, proxy: { '/api/': backEnd, '/_keelson/': backEnd } },
  plugins: [{ name: 'page', configureServer: ({ middlewares }) => void middlewares.use(toPage) }],
});
await web.listen();

function toPage(request, _response, next) {
  const isPage = request.headers.accept?.includes('text/html') && !/^\/(api|_keelson)\//.test(request.url);
  if (isPage) request.url = '/apps/web/dev.html';
  next();
}

async function stop(child) {
  if (child?.kill()) await once(child, 'exit');
}

let server;
const compiler = spawn(
  process.execPath,
  ['node_modules/typescript/bin/tsc', '--watch', '--preserveWatchOutput'],
  {
    stdio: ['ignore', 'pipe', 'inherit'],
  },
);

for (const signal of ['SIGINT', 'SIGTERM']) {
  process.on(signal, () => Promise.all([stop(compiler), stop(server)]).then(() => process.exit()));
}

for await (const line of createInterface(compiler.stdout)) {
  if (line) console.log(line);
  if (!line.includes('Found 0 errors')) continue;
  // The embedded database admits one process, so the old one must be gone first.
  await stop(server);
  server = spawn(process.execPath, ['--enable-source-maps', 'dist/apps/server/src/main.js', 'start'], {
    env: { ...process.env, HOST: host, PORT: String(port + 1), KEELSON_BASE_PATH: undefined },
    stdio: 'inherit',
  });
  console.log(`Open http://${host}:${port} for the app with hot reloading.`);
}
