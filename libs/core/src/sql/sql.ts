/** A piece of SQL with its parameters. Build it with the `sql` tag. */
export class Sql {
  constructor(
    private readonly texts: readonly string[],
    private readonly values: readonly unknown[],
  ) {}

  /** The statement with numbered parameters, as `pg` takes it. */
  compile(values: unknown[] = []): { text: string; values: unknown[] } {
    return { text: this.textWith(values), values };
  }

  private textWith(parameters: unknown[]): string {
    const { texts, values } = this;
    let text = texts[0] ?? '';
    for (let index = 0; index < values.length; index++) {
      const value = values[index];
      text += value instanceof Sql ? value.textWith(parameters) : `$${parameters.push(value ?? null)}`;
      text += texts[index + 1] ?? '';
    }
    return text;
  }
}

/** Each `${value}` becomes a parameter, unless it is itself `Sql`. */
export function sql(texts: TemplateStringsArray, ...values: unknown[]): Sql {
  return new Sql(texts, values);
}

/** Text that goes into the statement as it is. Never pass it anything that a user wrote. */
sql.raw = (text: string): Sql => new Sql([text], []);

sql.identifier = (...names: string[]): Sql => sql.raw(names.map(quoteIdentifier).join('.'));

sql.join = (parts: readonly unknown[], separator = ', '): Sql =>
  new Sql(['', ...parts.slice(1).map(() => separator), ''], parts);

sql.and = (...conditions: (Sql | boolean)[]): Sql => combine(conditions, ' AND ', true);

sql.or = (...conditions: (Sql | boolean)[]): Sql => combine(conditions, ' OR ', false);

function combine(conditions: (Sql | boolean)[], operator: string, neutral: boolean): Sql {
  if (conditions.includes(!neutral)) return sql.raw(String(!neutral));
  const parts = conditions
    .filter((condition) => condition !== neutral)
    .map((condition) => sql`(${condition})`);
  return parts.length === 0 ? sql.raw(String(neutral)) : sql`(${sql.join(parts, operator)})`;
}

export function quoteIdentifier(name: string): string {
  return `"${name.includes('"') ? name.replaceAll('"', '""') : name}"`;
}
