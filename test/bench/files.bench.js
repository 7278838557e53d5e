import { randomBytes } from 'node:crypto';

/** The growth of the server's memory, against 100 MB. */
export const targets = { upload: { max: 1 }, download: { max: 1 } };

const AT_ONCE = 10;
const BYTES = 25 * 1024 * 1024;
const keelson = new URL('./import/keelson.js', import.meta.url);

async function ok(call) {
  const response = await call;
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export default async function files(bench) {
  const url = await bench.database();
  const preparing = bench.side(keelson, { NODE_ENV: 'development' });
  const headers = { authorization: `Bearer ${(await preparing.call('prepare', url, ['hr'])).hr}` };
  await preparing.stop();
  const [{ id }] = await bench.sql(url, 'SELECT id FROM employee LIMIT 1');
  const content = new Blob(['%PDF-', randomBytes(BYTES - 5)]);
  let stored = [];

  async function upload(path) {
    const body = new FormData();
    body.set('file', content, 'scan.pdf');
    return (await (await ok(fetch(path, { method: 'POST', headers, body }))).json()).id;
  }

  async function download(path) {
    const { size } = await (await ok(fetch(path, { headers }))).blob();
    if (size !== BYTES) throw new Error('The download is not whole.');
  }

  /** In a new process each time, since a peak never comes down. */
  const measured = (transfer) => async () => {
    const side = bench.side(keelson);
    const record = `${await side.call('start', url)}/api/employees/${id}`;
    await ok(fetch(record, { headers }));
    const [{ now }, started] = [await side.call('memory'), performance.now()];
    await transfer(`${record}/files/documents`);
    const [{ peak }, seconds] = [await side.call('memory'), (performance.now() - started) / 1000];
    await side.stop();
    return { megabytes: peak - now, seconds };
  };

  const figures = await bench.medians({
    upload: measured(async (path) => {
      await bench.sql(url, 'UPDATE employee SET documents = NULL WHERE id = $1', [id]);
      stored = await Promise.all(Array.from({ length: AT_ONCE }, () => upload(path)));
    }),
    download: measured((path) => Promise.all(stored.map((file) => download(`${path}/${file}`)))),
  });
  return {
    figures,
    ratios: { upload: figures.upload.megabytes / 100, download: figures.download.megabytes / 100 },
  };
}
