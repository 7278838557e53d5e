import type { Agent, Test } from 'supertest';

export type Step = '' | '/preview' | '/report' | '/outline';

/** Posts a file to one of a resource's import routes, as a browser would. */
export function upload(
  agent: Agent,
  resource: string,
  file: string | Buffer,
  options = {},
  step: Step = '',
): Test {
  return agent
    .post(`/api/${resource}/import${step}`)
    .field('options', JSON.stringify(options))
    .attach('file', Buffer.from(file), 'upload.dat');
}

/** The body of an answer that is a file. */
export async function bytesOf(request: Test): Promise<Buffer> {
  return (await request.responseType('blob').expect(200)).body;
}

export const csv = (...lines: string[]) => `${lines.join('\n')}\n`;

/** Each error as `row column code`. */
export const faultsOf = ({ errors }: { errors: any[] }) =>
  errors.map(({ row, column, code }) => `${row} ${column} ${code}`);

export const warningsOf = ({ warnings }: { warnings: any[] }) => warnings.map(({ code }) => code);
