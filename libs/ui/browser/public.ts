// `keelson/browser`: the part of the runtime that the manual shows. Keelson's own screens import `#ui`, which has more.
import type { Feature } from './app/feature.js';
import { startApp as start } from './app/start-app.js';
import { builtInFeatures } from './features.js';

/** Starts the browser app with the screens of Keelson's modules, and then these features. */
export function startApp(features: Feature[] = []): void {
  start([...builtInFeatures, ...features]);
}

export type { FieldMeta, ListJson, RecordJson, ResourceMeta } from '#api/core';
export type {
  Column,
  Feature,
  FormProps,
  InputProps,
  ListProps,
  RecordProps,
  SaveReviewProps,
} from './index.js';
export {
  api,
  CardLines,
  Chart,
  DataTable,
  DateFilter,
  DateInput,
  DecimalInput,
  defineMessages,
  DraftNote,
  Empty,
  ErrorAlert,
  ErrorState,
  Facts,
  fieldErrors,
  FieldInput,
  FieldValue,
  FormDialog,
  Highlight,
  HomeCard,
  Loaded,
  Loading,
  MoneyInput,
  notify,
  observeResponses,
  Page,
  Panel,
  Problem,
  RelationPicker,
  reloadMeta,
  resourceRoute,
  ShowMore,
  StatusBadge,
  toNumber,
  useAction,
  useApi,
  useDialogDraft,
  useDraft,
  useFormat,
  useList,
  useLocale,
  useMeta,
  usePermission,
  useRecovery,
  useResource,
} from './index.js';
