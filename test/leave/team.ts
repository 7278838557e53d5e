import { type Company, ok } from './company.js';

let teams = 0;

/** A manager with two reports, each with a user and a balance of 30. */
export async function hireTeam(company: Company) {
  const names = { boss: `boss${++teams}`, ada: `ada${teams}`, ben: `ben${teams}` };
  const hire = async (name: string, manager?: string) => {
    const id = await company.hire({ name, email: `${name}@example.com`, manager });
    await company.enrol(name, id);
    return id;
  };
  const bossId = await hire(names.boss);
  const [adaId, benId] = [await hire(names.ada, bossId), await hire(names.ben, bossId)];
  const ask = (from: string, to: string, more = {}) => company.submit(undefined, from, to, more, names.ada);
  const approved = async (from: string, to: string, more = {}) => {
    const id = await ask(from, to, more);
    ok(await company.move(names.boss, id, 'approve'));
    return id;
  };
  return { ...names, bossId, adaId, benId, ask, approved };
}
