import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { json, text } from 'node:stream/consumers';

/** The growth of the server's memory, against 100 MB. */
export const targets = { upload: { max: 1 }, download: { max: 1 } };

const AT_ONCE = 10;
const BYTES = 25 * 1024 * 1024;
const keelson = new URL('./import/keelson.js', import.meta.url);

/** Not `fetch`, which copies each body. */
async function call(url, options, body) {
  const [response] = await once(request(url, options).end(body), 'response');
  if (response.statusCode >= 300) throw new Error(await text(response));
  return response;
}

export default async function files(bench) {
  const url = await bench.database();
  const preparing = bench.side(keelson, { NODE_ENV: 'development' });
  const headers = { authorization: `Bearer ${(await preparing.call('prepare', url, ['hr'])).hr}` };
  await preparing.stop();
  const [{ id }] = await bench.sql(url, 'SELECT id FROM employee LIMIT 1');
  const body = Buffer.concat([
    Buffer.from('--part\r\nContent-Disposition: form-data; name="file"; filename="scan.pdf"\r\n\r\n%PDF-'),
    randomBytes(BYTES - 5),
    Buffer.from('\r\n--part--\r\n'),
  ]);
  let stored = [];

  async function upload(path) {
    const multipart = { ...headers, 'content-type': 'multipart/form-data; boundary=part' };
    return (await json(await call(path, { method: 'POST', headers: multipart }, body))).id;
  }

  async function download(path) {
    let size = 0;
    for await (const chunk of await call(path, { headers })) size += chunk.length;
    if (size !== BYTES) throw new Error('The download is not whole.');
  }

  /** In a new process each time, since a peak never comes down. */
  const measured = (transfer) => async () => {
    const side = bench.side(keelson);
    const record = `${await side.call('start', url)}/api/employees/${id}`;
    await json(await call(record, { headers }));
    const [{ now }, started] = [await side.call('memory'), performance.now()];
    await transfer(`${record}/files/documents`);
    const [{ peak }, seconds] = [await side.call('memory'), (performance.now() - started) / 1000];
    await side.stop();
    return { megabytes: peak - now, seconds };
  };

  const measurements = {
    upload: measured(async (path) => {
      await bench.sql(url, 'UPDATE employee SET documents = NULL WHERE id = $1', [id]);
      stored = await Promise.all(Array.from({ length: AT_ONCE }, () => upload(path)));
    }),
    download: measured((path) => Promise.all(stored.map((file) => download(`${path}/${file}`)))),
  };
  await bench.compare(measurements, (round) => ({
    upload: round.upload.megabytes / 100,
    download: round.download.megabytes / 100,
  }));
}
