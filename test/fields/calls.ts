let made = 0;

export async function create(client, path: string, values: object) {
  const { status, body } = await client.post(`/api/${path}`).send(values);
  expect({ status, errors: body.errors }).toEqual({ status: 201 });
  return body;
}

export function repair(client, values: object = {}) {
  return create(client, 'repairs', { title: `Repair ${++made}`, steps: [{ work: 'Look' }], ...values });
}

export const errorsOf = ({ body }) => body.errors?.map(({ field, code }) => `${field} ${code}`);
export const diffs = ({ body }) =>
  body.items.flatMap(({ changes }) => changes.map((each) => `${each.field}: ${each.old} > ${each.new}`));
