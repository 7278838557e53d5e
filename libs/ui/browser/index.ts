export { api, observeResponses, type Query, sendAndRead, serverUrl } from './api/client.js';
export { fieldErrors, Problem } from './api/problem.js';
export { refreshScreen, useAction, useApi, useList } from './api/queries.js';
export { type Recovery, useRecovery } from './api/recovery.js';
export type {
  Feature,
  FormProps,
  InputProps,
  ListProps,
  RecordProps,
  SaveReviewProps,
  TimelineEvent,
  TimelineSource,
  TransitionInputsProps,
} from './app/feature.js';
export { recordPath, reloadMeta, resourceRoute, useMeta, usePermission, useResource } from './app/meta.js';
export { pageSettings } from './app/page-settings.js';
export { startApp } from './app/start-app.js';
export { Chart } from './charts/index.js';
export { DraftNote } from './drafts/draft-note.js';
export { useDialogDraft } from './drafts/use-dialog-draft.js';
export { type Draft, useDraft } from './drafts/use-draft.js';
export { DateFilter, DateInput } from './fields/date-input.js';
export { DecimalInput, MoneyInput } from './fields/decimal-input.js';
export { toNumber } from './fields/decimal-text.js';
export { FieldInput, toRequestBody } from './fields/field-input.js';
export { useFieldText } from './fields/field-text.js';
export { FieldValue } from './fields/field-value.js';
export { RelationPicker } from './fields/relation-picker.js';
export { useCommonMessages } from './language/common-messages.js';
export { defineMessages } from './language/define-messages.js';
export { type Format, useFormat } from './language/format.js';
export { type Locale, useLocale } from './language/locale.js';
export { type Column, DataTable, ShowMore, useIsPhone } from './parts/data-table.js';
export { DownloadMenu } from './parts/download-menu.js';
export { FormDialog } from './parts/form-dialog.js';
export { notify } from './parts/notify.js';
export { Facts, Page, Panel } from './parts/page.js';
export { PageTabs } from './parts/page-tabs.js';
export { SearchBox } from './parts/search-box.js';
export { Empty, ErrorAlert, ErrorState, Loaded, Loading, NotFound } from './parts/states.js';
export { StatusBadge } from './parts/status-badge.js';
export { Highlight } from './shell/highlight.js';
export { CardLines, HomeCard } from './shell/home-card.js';
export { SignedOutPage } from './shell/signed-out.js';
export { TransitionButtons } from './workflow/transition-buttons.js';
export { TransitionDialog } from './workflow/transition-dialog.js';
export { needsForm, useOffers, useResultText, useTakeTransition } from './workflow/transitions.js';
