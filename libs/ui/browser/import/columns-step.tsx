import { Button, Group, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { ResourceMeta } from '#api/core';
import type { FileOutline, ImportOptions, ImportResult } from '#api/import';
import { ErrorAlert, toRequestBody, useAction, useMeta } from '#ui';
import { ColumnTable } from './column-table.js';
import { importableFields, mappingOptions, rememberMapping, sourcesOf, suggestMapping } from './mapping.js';
import { useMessages } from './messages.js';
import { type Rules, RulesPanel } from './rules-panel.js';
import { RunStatus } from './run-status.js';
import { type Source, SourcePanel } from './source-panel.js';
import { fetchOutline, type Upload } from './upload.js';
import { useRun } from './use-run.js';

interface ColumnsStepProps {
  resource: ResourceMeta;
  file: File;
  outline: FileOutline;
  /** What the user has said, in an earlier review, that the file's words stand for. */
  values: ImportOptions['values'];
  onBack: () => void;
  onPreviewed: (upload: Upload, preview: ImportResult) => void;
}

export function ColumnsStep({
  resource,
  file,
  outline: first,
  values,
  onBack,
  onPreviewed,
}: ColumnsStepProps): ReactNode {
  const t = useMessages();
  const storageKey = `keelson.import:${useMeta().user.id}:${resource.name}`;
  const [{ source, outline }, setView] = useState({ source: {} as Source, outline: first });
  const [mapping, setMapping] = useState(() => suggestMapping(storageKey, resource, first));
  const [chosenRules, setRules] = useState<Rules>({
    mode: first.stateColumn ? 'upsert' : 'create',
    allOrNothing: false,
    defaults: {},
    clear: [],
  });

  const reopen = useAction((options: Source) => fetchOutline({ resource, file, options }), {
    inlineError: true,
    refresh: false,
    onSuccess(next, options) {
      setView({ source: options, outline: next });
      setMapping(suggestMapping(storageKey, resource, next));
    },
  });
  const preview = useRun((upload, result) => {
    rememberMapping(storageKey, mapping);
    onPreviewed(upload, result);
  });

  const fields = importableFields(resource);
  const isFed = (name: string): boolean => sourcesOf(name, outline, mapping).length > 0;
  const missing = fields.filter(
    ({ name, kind, required }) =>
      required && kind !== 'rows' && kind !== 'links' && name !== resource.importKey && !isFed(name),
  );
  const clearable = fields.filter(({ name, required, readOnly }) => !required && !readOnly && isFed(name));
  const rules = { ...chosenRules, clear: chosenRules.clear.filter(isFed) };
  const undecided = outline.columns.some(({ heading }) => mapping.targets[heading] === undefined);

  function review(): void {
    const given = missing.filter(({ name }) => rules.defaults[name] != null);
    const defaults = toRequestBody(
      resource,
      Object.fromEntries(given.map(({ name }) => [name, rules.defaults[name]])),
    );
    const options = {
      ...source,
      sheet: outline.sheet,
      headerRow: outline.headerRow,
      ...mappingOptions(outline, mapping),
      ...rules,
      defaults,
      values,
    };
    preview.mutate({ resource, file, options });
  }

  return (
    <Stack maw={980}>
      <SourcePanel fileName={file.name} outline={outline} source={source} onChange={reopen.mutate} />
      <ErrorAlert error={reopen.error} />
      <ColumnTable
        resource={resource}
        fields={fields}
        outline={outline}
        mapping={mapping}
        onChange={setMapping}
      />
      <RulesPanel
        resource={resource}
        missing={missing}
        clearable={clearable}
        isExport={outline.stateColumn !== undefined}
        rules={rules}
        onChange={setRules}
      />
      <RunStatus run={preview} />
      <Group justify="space-between">
        <Button variant="default" disabled={preview.isPending} onClick={onBack}>
          {t.otherFile}
        </Button>
        <Button disabled={undecided} loading={preview.isPending || reopen.isPending} onClick={review}>
          {t.review}
        </Button>
      </Group>
    </Stack>
  );
}
