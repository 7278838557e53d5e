import { runCommand } from '../support/commands.js';
import type { Deployment } from './deployment.js';
import { acknowledged, type Attempt, contentOf, type Load, ROWS_IN_A_FILE } from './load.js';

/** Compares what clients were told with what the database holds, and answers what is wrong. */
export async function lossesOf(deployment: Deployment, load: Load): Promise<string[]> {
  const entries = await deployment.sql(
    `SELECT * FROM keelson_audit_entries WHERE ok AND user_name IN ('hr', 'hr2') ORDER BY id`,
  );
  const losses = [
    ...load.attempts.filter(acknowledged).flatMap((attempt) => unlogged(attempt, entries)),
    ...(await brokenHistories(deployment, load, entries)),
    ...(await brokenImports(deployment, load, entries)),
    ...(await brokenUndos(deployment, load)),
    ...(await lostFiles(load)),
    ...(await lostNotes(deployment, load)),
    ...(await lostJobs(deployment)),
    ...(await overdrafts(load)),
    ...load.attempts
      .filter(({ status }) => status === 500)
      .map(({ kind, requestId }) => `error: a ${kind} answered 500 (${requestId})`),
    ...deployment.crashes.map((output) => `crash: ${output}`),
  ];
  const { code, output } = await runCommand(['audit', 'verify'], deployment.env);
  return code === 0 ? losses : [...losses, `trail: ${output}`];
}

const isImported = (entry) =>
  entry.kind === 'import' && entry.model === 'Employee' && entry.operation === 'create';

function unlogged({ kind, subject, value, requestId }: Attempt, entries): string[] {
  const isIts = {
    read: (entry) => entry.reads?.Employee?.includes(subject),
    reveal: (entry) => entry.kind === 'reveal' && entry.record === subject,
    save: (entry) => entry.record === subject && entry.new_values?.includes(value),
    draft: (entry) => entry.kind === 'create' && entry.record === subject,
    submit: (entry) => entry.transition?.name === 'submit' && entry.record === subject,
    approve: (entry) => entry.transition?.name === 'approve' && entry.record === subject,
    import: isImported,
    trial: isImported,
    undo: (entry) => entry.model === 'Employee' && entry.operation === 'delete',
    upload: (entry) => entry.record === subject && entry.fields?.includes('documents'),
  }[kind];
  const count = entries.filter((entry) => entry.request_id === requestId && isIts(entry)).length;
  return count === (['import', 'trial', 'undo'].includes(kind) ? ROWS_IN_A_FILE : 1)
    ? []
    : [`entry: an acknowledged ${kind} has ${count} (${requestId})`];
}

/** Each change must start where the last one ended, and the last must be what is stored. */
async function brokenHistories(deployment: Deployment, load: Load, entries): Promise<string[]> {
  const requests = entries
    .filter(({ model, kind }) => model === 'LeaveRequest' && kind === 'create')
    .map(({ record }) => record);
  const stored = await deployment.sql(
    `SELECT id, 'jobTitle' AS field, job_title AS value FROM employee WHERE id = ANY($1)
     UNION ALL SELECT id, 'state', state FROM leave_request WHERE id = ANY($2)`,
    [load.employees, requests],
  );
  const broken = stored.filter(({ id, field, value }) => {
    const steps = entries
      .filter((entry) => entry.record === id && entry.fields?.includes(field))
      .map(({ fields, old_values, new_values }) =>
        [old_values, new_values].map((values) => values?.[fields.indexOf(field)]),
      );
    return steps.some(([, now], index) => now !== (steps[index + 1]?.[0] ?? value));
  });
  const missing = requests.filter((id) => !stored.some((row) => row.id === id));
  return [...broken.map(({ id }) => id), ...missing].map(
    (id) => `history: the trail and the record ${id} disagree`,
  );
}

async function brokenImports(deployment: Deployment, load: Load, entries): Promise<string[]> {
  const imported = await deployment.sql(`SELECT id, staff_number FROM employee WHERE staff_number LIKE 'f%'`);
  const logged = new Set(
    entries
      .filter(
        (entry) => isImported(entry) && entry.new_values[entry.fields.indexOf('staffNumber')].startsWith('f'),
      )
      .map(({ record }) => record),
  );
  const losses = load.attempts
    .filter(({ kind }) => kind === 'import')
    .flatMap((attempt) => {
      const rows = imported.filter(({ staff_number }) => staff_number.startsWith(attempt.subject)).length;
      return rows === ROWS_IN_A_FILE || (rows === 0 && !acknowledged(attempt))
        ? []
        : [`import: ${attempt.subject} left ${rows} rows`];
    });
  const agree = logged.size === imported.length && imported.every(({ id }) => logged.has(id));
  return agree ? losses : [...losses, `import: ${imported.length} rows, but entries for ${logged.size}`];
}

/** An undo takes all of its import back, or none. */
async function brokenUndos(deployment: Deployment, { attempts }: Load): Promise<string[]> {
  const left = await deployment.sql(`SELECT staff_number FROM employee WHERE staff_number LIKE 'u%'`);
  return attempts
    .filter(({ kind }) => kind === 'undo')
    .flatMap((attempt) => {
      const rows = left.filter(({ staff_number }) => staff_number.startsWith(attempt.subject)).length;
      return rows === 0 || (rows === ROWS_IN_A_FILE && !acknowledged(attempt))
        ? []
        : [`undo: ${attempt.subject} left ${rows} rows`];
    });
}

/** Each acknowledged upload is listed, and whatever is listed downloads whole. */
async function lostFiles(load: Load): Promise<string[]> {
  const losses = [];
  for (const id of load.employees) {
    const listed = (await load.ask(`/api/employees/${id}`).expect(200)).body.documents ?? [];
    for (const attempt of load.attempts.filter(({ kind, subject }) => kind === 'upload' && subject === id)) {
      const file = listed.find(({ name }) => name === attempt.value);
      const download =
        file &&
        (await load
          .ask(`/api/employees/${id}/files/documents/${file.id}`)
          .responseType('blob')
          .catch(() => undefined));
      if (file ? !download?.body.equals(contentOf(file.name)) : acknowledged(attempt))
        losses.push(`file: ${attempt.value}`);
    }
  }
  return losses;
}

/** Each save wrote the job title into the encrypted notes too. */
async function lostNotes(deployment: Deployment, load: Load): Promise<string[]> {
  const ids = load.attempts
    .filter((each) => each.kind === 'save' && acknowledged(each))
    .map(({ subject }) => subject);
  const saved = await deployment.sql('SELECT id, job_title FROM employee WHERE id = ANY($1)', [ids]);
  const losses = [];
  for (const { id, job_title } of saved) {
    const { body } = await load
      .ask('/_keelson/reveal', 'post')
      .send({ resource: 'employees', id, field: 'notes' });
    if (body.value !== job_title) losses.push(`notes: ${id} has ${body.value} beside ${job_title}`);
  }
  return losses;
}

async function lostJobs({ mail, pool }: Deployment): Promise<string[]> {
  const { rows: unfinished } = await pool.query(
    `SELECT id, state FROM keelson_job_runs WHERE type = 'mail.send' AND state <> 'succeeded'`,
  );
  const { rows: written } = await pool.query('SELECT message_id AS id FROM keelson_mail');
  return [
    ...unfinished.map(({ id, state }) => `job: run ${id} is ${state}`),
    ...written.filter(({ id }) => !mail.accepted.has(id)).map(({ id }) => `job: mail ${id} never arrived`),
  ];
}

async function overdrafts(load: Load): Promise<string[]> {
  const losses = [];
  for (const id of load.employees) {
    const { body } = await load
      .ask(`/api/employees/${id}/leave-balance?on=${new Date().getFullYear() + 1}-12-31`)
      .expect(200);
    if (!(body.balance >= 0 && body.available >= 0))
      losses.push(`balance: ${id} has ${body.balance}, of which ${body.available} is available`);
  }
  return losses;
}
