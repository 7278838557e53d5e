import { Injectable } from '@nestjs/common';
import { Eraser, Extensions, type FoundText, UnitOfWork } from 'keelson/core';
import { TrailEraser } from '../../../audit/src/internal.js';
import { type TextPlace } from '../../../core/src/internal.js';
import { DataMap } from '../map/data-map.js';
import { placeOf, type StoredText } from '../map/free-text.js';
import { matchingRows } from './matching-rows.js';

export interface FoundTexts {
  /** The current text of records' fields. */
  readonly stored: StoredText[];
  readonly inModules: FoundText[];
  readonly inTrail: FoundText[];
}

/** Searches all free text: in records, in other modules' data and in the audit trail. */
@Injectable()
export class TextSearch {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly map: DataMap,
    private readonly trail: TrailEraser,
    private readonly extensions: Extensions,
  ) {}

  /** `lock` locks the matching records, so that no edit is lost between finding and erasing. */
  async find(pattern: string, { lock = false } = {}): Promise<FoundTexts> {
    if (pattern === '') return { stored: [], inModules: [], inTrail: [] };
    const stored: StoredText[][] = [];
    for (const source of this.map.freeText) {
      const texts = await matchingRows<TextPlace>(this.unit, {
        ...source,
        pattern,
        select: placeOf(source),
        lock,
      });
      stored.push(texts.map((text) => ({ ...text, source })));
    }
    const inModules: FoundText[][] = [];
    for (const eraser of this.extensions.all(Eraser)) inModules.push((await eraser.search?.(pattern)) ?? []);
    return { stored: stored.flat(), inModules: inModules.flat(), inTrail: await this.trail.search(pattern) };
  }
}
