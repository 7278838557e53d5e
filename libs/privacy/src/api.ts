import type { UserActivityJson } from '../../audit/src/api.js';
import type { ExportFormat, MaskStyle } from '../../core/src/api.js';

export interface PersonRef {
  resource: string;
  id: string;
}

export interface PersonJson extends PersonRef {
  label: string;
  /** What kind of person, in the caller's language: "Employee". */
  type: string;
  /** What tells them from a namesake. */
  details: string[];
  /** Their record is gone, and only the trail still knows them. */
  deleted: boolean;
}

export interface HoldJson {
  reason: string;
  placedBy: string;
  placedAt: string;
}

/** `GET /_keelson/privacy/<resource>/:id`. */
export interface PersonFileJson extends PersonJson {
  hold: HoldJson | null;
  receipts: ReceiptJson[];
}

/** One time that a person's data was shown. Their own version has no `user`, and a date for `at`. */
export interface AccessJson {
  at: string;
  kind: 'read' | 'reveal' | 'export';
  screen: string | null;
  reason?: string;
  revealed?: string[];
  format?: ExportFormat | 'json';
  /** In the person's version: they themselves looked. */
  own?: true;
  /** The audit entry. */
  id?: string;
  user?: string;
  viaAgent?: true;
  labels: { kind: string; screen?: string; revealed: string[]; user?: string };
}

/** One line of an erasure's preview or receipt. It holds no value. */
export interface ErasureItem {
  /** A model's or an eraser's name, `mentions` or `trail`. */
  name: string;
  source: 'model' | 'module';
  outcome: 'deleted' | 'blanked' | 'kept';
  count: number;
  fields: string[];
}

export interface ErasureItemJson extends ErasureItem {
  labels: { name: string; fields: string[]; why?: string };
}

export interface ErasurePreviewJson {
  goes: ErasureItemJson[];
  stays: ErasureItemJson[];
  hold: HoldJson | null;
}

export interface ReceiptJson extends PersonRef {
  /** The audit entry that vouches for it. */
  entry: string;
  erasedAt: string;
  erasedBy: string;
  erased: ErasureItemJson[];
  kept: ErasureItemJson[];
}

export interface InventoryField {
  name: string;
  label: string;
  mask: MaskStyle | null;
  /** For a masked field: its permission, the users who hold it, and whether a row rule admits others. */
  reveal: { permission: string; users: string[]; perRecord: boolean } | null;
  keptOnErasure: boolean;
}

export interface InventoryModel {
  model: string;
  label: string;
  readsLogged: boolean;
  changesLogged: boolean;
  /** Null for a model that belongs to no person. */
  onErasure: 'delete' | 'blank' | null;
  retention: { from: string; fromLabel: string; days: number } | null;
  trailDays: number | null;
  fields: InventoryField[];
}

export interface OverviewJson {
  days: number;
  largeExportRows: number;
  items: UserActivityJson[];
}

/** `modules.privacy` in the meta. */
export interface PrivacyMeta {
  /** The user's own record, if they may see who read it. */
  self: PersonRef | null;
  /** The resources whose records are people. */
  people: string[];
}
