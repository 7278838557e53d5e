import type { ReactNode } from 'react';
import { Facts, FieldValue, PageTabs, Panel, type RecordProps, useLocale } from '#ui';
import { isEmpty } from '../../fields/field-text.js';
import { FilesPanel } from '../../fields/files/files-panel.js';
import { RowsTable } from '../../fields/rows/rows-table.js';
import { textsOf } from '../../language/locale.js';
import { useMessages } from '../messages.js';
import { isWide, sectionsOf } from '../sections.js';
import { useSlots } from '../../app/slots.js';
import { RelatedList, useRelated } from './related-list.js';
import { RecordTimeline } from './record-timeline.js';
import { useTimelineSources } from './timeline-sources.js';

export function Details(props: RecordProps): ReactNode {
  const { resource, record } = props;
  // An empty field that nobody can fill says nothing.
  const shown = resource.fields.filter(
    ({ name, readOnly }) =>
      name in record && name !== resource.stateField && !(readOnly && isEmpty(record[name])),
  );
  const tables = shown.filter(({ name, kind }) => kind === 'rows' && !isEmpty(record[name]));
  return (
    <>
      {sectionsOf(shown.filter(({ kind }) => kind !== 'rows' && kind !== 'files')).map(
        ({ title, fields }) => (
          <Panel key={title ?? ''} title={title}>
            <Facts
              items={fields.map((field) => ({
                label: field.label,
                wide: isWide(field),
                value: <FieldValue {...props} field={field} />,
              }))}
            />
          </Panel>
        ),
      )}
      {tables.map((field) => (
        <Panel key={field.name} title={field.label} flush>
          <RowsTable {...props} field={field} />
        </Panel>
      ))}
      {resource.fields.map(
        (field) => field.files && <FilesPanel key={field.name} {...props} field={field} />,
      )}
    </>
  );
}

/** Only the open tab is drawn, so nothing is read, and logged as read, that the user did not ask for. */
export function RecordTabs(props: RecordProps): ReactNode {
  const t = useMessages();
  const locale = useLocale();
  const sources = useTimelineSources(props);

  const details = { id: 'details', label: t.details, content: <Details {...props} /> };
  const others = [
    ...(sources.length > 0
      ? [{ id: 'timeline', label: t.timeline, content: <RecordTimeline {...props} sources={sources} /> }]
      : []),
    ...useSlots((feature) => feature.recordTabs, props).map(({ id, label, component: Content }) => ({
      id,
      label: textsOf(locale)[`tab.${id}`] ?? label[locale] ?? label.en,
      content: <Content {...props} />,
    })),
    ...useRelated(props.resource)
      .filter(({ timeline }) => !timeline)
      .map((related) => ({
        id: `${related.resource.name}.${related.field}`,
        label: related.label,
        content: <RelatedList related={related} record={props.record} />,
      })),
  ];
  return others.length > 0 ? <PageTabs tabs={[details, ...others]} /> : details.content;
}
