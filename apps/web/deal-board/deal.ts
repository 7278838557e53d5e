import type { MoneyJson, RecordJson, RelationJson } from '#api/core';

export interface Deal extends RecordJson {
  stage: string;
  company: RelationJson;
  owner: RelationJson;
  netAmount: MoneyJson;
  discount: number;
  closeDate: string | null;
}

export interface StageTotal extends MoneyJson {
  stage: string;
  count: number;
}
