import { FileStore } from 'keelson/core';
import { FilesModule } from 'keelson/files';
import { useFixtureApp } from '../support/fixture-app.js';
import { repair } from './calls.js';
import { garage } from './garage.js';

class MemoryStore implements FileStore {
  readonly files = new Map<string, Buffer[]>();
  put = async (file, _index, bytes) => void this.files.set(file, [...(this.files.get(file) ?? []), bytes]);
  get = async (file, index) => this.files.get(file)?.[index];
  delete = async (file) => void this.files.delete(file);
}

const store = new MemoryStore();
const others = garage.imports.filter((each: any) => each.module !== FilesModule);
const app = useFixtureApp({ ...garage, imports: [...others, FilesModule.forRoot({ store })] });

it("keeps content encrypted in an app's own store, notices damage, and has it deleted there", async () => {
  const path = `/api/repairs/${(await repair(app.as('chief'))).id}/files/papers`;
  const content = Buffer.from('%PDF-'.padEnd(200_000, 'abc'));
  await app.as('chief').post(path).attach('file', content, 'refused.pdf').expect(422);
  const { id } = (await app.as('chief').post(path).attach('file', content, 'a.pdf').expect(201)).body;
  expect([[...store.files.keys()], await app.sql('SELECT FROM keelson_file_chunks')]).toEqual([[id], []]);
  expect((await app.as('chief').get(`${path}/${id}`).responseType('blob')).body.equals(content)).toBe(true);
  const chunks = store.files.get(id);
  expect(Buffer.concat(chunks).includes('abcabc')).toBe(false);
  chunks[0][20] ^= 1;
  expect((await app.as('chief').get(`${path}/${id}`).expect(409)).body.code).toBe('damaged_file');
  await app.as('chief').delete(`${path}/${id}`).expect(204);
  expect([store.files.size, await app.sql('SELECT FROM keelson_file_keys')]).toEqual([0, []]);
});
