type Values = Readonly<Record<string, unknown>>;

/** A field's value in a record as the API shapes it, where `custom.size` is inside `custom`. */
export function valueIn(record: Values, name: string): unknown {
  return name.startsWith('custom.')
    ? (record.custom as Values | undefined)?.[name.slice('custom.'.length)]
    : record[name];
}
