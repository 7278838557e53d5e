import { type Change, type RecordRules, RulesFor, sql, UnitOfWork } from 'keelson/core';
import { Tag } from './tag.entity.js';

/** Refuses "VIP" beside "vip", which would split one group in two. */
@RulesFor(Tag)
export class TagRules implements RecordRules<Tag> {
  constructor(private readonly unit: UnitOfWork) {}

  async check(changes: readonly Change<Tag>[]): Promise<void> {
    const stored = await this.unit.read<Pick<Tag, 'id' | 'name'>>(sql`SELECT id, name FROM tag`);
    const holders = new Map<string, unknown>(stored.map(({ id, name }) => [fold(name), id]));
    for (const change of changes.filter((each) => each.touches('name'))) {
      const [name, self] = [fold(change.after.name), change.before?.id ?? change];
      if ((holders.get(name) ?? self) !== self) change.reject('name', 'taken');
      else holders.set(name, self);
    }
  }
}

/** Turkish has two letters i, each with its own capital. */
function fold(name: string): string {
  return name.replace(/[İı]/g, 'i').toLowerCase();
}
