import { type ComponentType, createContext, type ReactNode, use } from 'react';
import type { FieldMeta, Meta, RecordId, RecordJson, ResourceMeta } from '#api/core';
import type { Locale } from '../language/locale.js';

export interface ListProps {
  resource: ResourceMeta;
}

export interface RecordProps {
  resource: ResourceMeta;
  record: RecordJson;
}

export interface FormProps {
  resource: ResourceMeta;
  /** Absent for a new record. */
  record?: RecordJson;
  onSaved: (record: RecordJson) => void;
  onCancel: () => void;
}

export interface InputProps {
  resource: ResourceMeta;
  field: FieldMeta;
  /** As the API returns it, and null when empty. */
  value: unknown;
  onChange: (value: unknown) => void;
  error?: string;
  /** The form's other values. */
  values?: Record<string, unknown>;
}

export interface TransitionInputsProps {
  resource: ResourceMeta;
  id: RecordId;
  /** The transition's inputs, and the values that the user has given so far. */
  fields: FieldMeta[];
  values: Record<string, unknown>;
  errors: Record<string, string | undefined>;
  onChange: (values: Record<string, unknown>) => void;
}

/** A write that a generated screen is about to make. It waits until one of the two functions is called. */
export interface SaveReviewProps {
  resource: ResourceMeta;
  /** Absent for a new record. */
  record?: RecordJson;
  /** The request's body. Absent for a delete. */
  values?: Record<string, unknown>;
  onProceed: () => void;
  onCancel: () => void;
}

/** A component, and the pages that it belongs on. Without `when`, that is all of them. */
export interface Slot<Props> {
  when?: (props: Props & { meta: Meta }) => boolean;
  component: ComponentType<Props>;
}

export interface RecordTab extends Slot<RecordProps> {
  /** Names the tab in the URL. */
  id: string;
  /** By language. The server's `ui.tab.<id>` comes first, and English last. */
  label: { en: string } & Record<Locale, string>;
}

export interface HomeCardSlot extends Slot<object> {
  /** Lower comes first. Without it, 100. */
  order?: number;
}

export interface TimelineEvent {
  id: string;
  /** An instant or a calendar date. */
  at: string;
  title: ReactNode;
  icon?: ReactNode;
  by?: string;
  body?: ReactNode;
}

/** Adds events to a record's timeline, newest first, a page at a time. */
export interface TimelineSource {
  when?: Slot<RecordProps>['when'];
  load: (
    props: RecordProps & { cursor: string | null },
  ) => Promise<{ items: TimelineEvent[]; nextCursor: string | null }>;
}

/**
 * What one folder of browser code adds to the app. Every component but those in `shell` should be
 * `lazy()`, to keep the first page small. Where only one can win, the later feature does.
 */
export interface Feature {
  routes?: { path: string; page: ComponentType }[];
  /** The page at `/`. */
  home?: ComponentType;
  /** Each renders a `Highlight`, or nothing, at the top of the default home page. */
  highlights?: Slot<object>[];
  /** Each renders `HomeCard`s, or nothing, on the default home page. */
  homeCards?: HomeCardSlot[];
  /** Shown at any address while nobody is signed in. It calls `reloadMeta()` once somebody is. */
  signedOut?: ComponentType;
  /** Mounted above the page for as long as someone is signed in: dialogs, notices, watchers. */
  shell?: ComponentType[];
  /** Each renders `Menu.Item`s. */
  userMenu?: ComponentType[];
  /** Shown beside the menu entry with this path, such as a count. */
  menuBadges?: Record<string, ComponentType>;
  /** Stores the language that the user chose. */
  saveLocale?: (locale: Locale, meta: Meta) => Promise<unknown>;
  /** Buttons in a list's header. */
  listActions?: Slot<ListProps>[];
  /** Buttons in a record's header. */
  recordActions?: Slot<RecordProps>[];
  /** Shown above a record's tabs. */
  recordPanels?: Slot<RecordProps>[];
  recordTabs?: RecordTab[];
  timeline?: TimelineSource[];
  /** Shown before a generated form saves or a record is deleted, to say what else that would change. */
  saveReviews?: Slot<SaveReviewProps>[];
  /** Replaces the generated form, by resource name. */
  forms?: Record<string, ComponentType<FormProps>>;
  /** Replaces one input of a generated form, by `<resource>.<field>`. */
  inputs?: Record<string, ComponentType<InputProps>>;
  /** Replaces the inputs in a transition's dialog, by `<resource>.<transition>`. */
  transitionInputs?: Record<string, ComponentType<TransitionInputsProps>>;
}

export const FeaturesContext = createContext<Feature[]>([]);

export function useFeatures(): Feature[] {
  return use(FeaturesContext);
}
