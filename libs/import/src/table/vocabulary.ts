import type { Resource, Translator } from 'keelson/core';
import { type Collection, foldHeading, type ModelField } from '../../../core/src/internal.js';
import type { ImportOptions } from '../api.js';
import { headingCurrency } from '../values/read-money.js';
import { splitNotation } from './notation.js';

const MAX_HEADING_LENGTH = 1000;

/** What a heading stands for: a field, something that only the server sets, an error report's messages, or an export's state. */
export type Meaning = ModelField | Collection | 'internal' | 'messages' | 'state';

/** The headings that a resource understands, in all of the app's languages. */
export class Vocabulary {
  private readonly meanings = new Map<string, Meaning>();
  private readonly named: ReadonlySet<string>;

  constructor(resource: Resource, translator: Translator, locale: string, options: ImportOptions) {
    // Where two words are alike the later wins: a field's name, then the user's language, then the others.
    const add = (word: string, meaning: Meaning): unknown => this.meanings.set(foldHeading(word), meaning);
    for (const word of ['id', 'version', resource.key.property]) add(word, 'internal');
    for (const field of resource.fields) if (field.column.added) add(field.column.added.key, field);
    for (const language of [...translator.languages, locale]) {
      add(translator.translate(language, 'import.report.messages'), 'messages');
      add(translator.translate(language, 'export.state'), 'state');
      for (const field of resource.model.allFields) add(translator.fieldLabel(language, field), field);
    }
    for (const field of resource.model.allFields) add(field.name, field);

    const { columns = {}, join = {} } = options;
    const named = [...Object.keys(columns), ...Object.values(join).flat()];
    this.named = new Set(named.map((text) => foldHeading(splitNotation(text).heading)));
  }

  meaningOf(heading: string): Meaning | undefined {
    if (heading.length > MAX_HEADING_LENGTH) return undefined;
    return this.meanings.get(foldHeading(heading)) ?? this.moneyField(heading);
  }

  readonly isHeading = (text: string): boolean => {
    if (text.length > MAX_HEADING_LENGTH) return false;
    const { heading } = splitNotation(text);
    return this.meaningOf(heading) !== undefined || this.isNamed(heading);
  };

  private isNamed(text: string): boolean {
    const folded = foldHeading(text);
    return folded !== '' && this.named.has(folded);
  }

  /** `Salary (TRY)`. */
  private moneyField(heading: string): ModelField | undefined {
    const rest = headingCurrency(heading)?.rest;
    const meaning = rest === undefined ? undefined : this.meanings.get(foldHeading(rest));
    return typeof meaning === 'object' && meaning.kind === 'money' ? meaning : undefined;
  }
}
