import { Input } from '@mantine/core';
import type { ReactNode } from 'react';
import type { FileJson, RecordJson } from '#api/core';
import type { InputProps } from '../../app/feature.js';
import { FileDrop } from './file-drop.js';
import { FileRow } from './file-row.js';
import classes from './files.module.css';
import { filesPath } from './use-transfers.js';

/** A record's files in its form. Nothing is uploaded or deleted until the form is saved. */
export function FilesInput({
  resource,
  record,
  field,
  value,
  onChange,
  error,
}: InputProps & { record?: RecordJson }): ReactNode {
  const files = (value ?? []) as (FileJson | File)[];
  const path = record && filesPath(resource, record.id, field.name);
  const limits = field.files!;
  return (
    <Input.Wrapper labelElement="div" label={field.label} description={field.hint} error={error}>
      <ul className={classes.list}>
        {files.map((file, index) => (
          <FileRow key={index} file={file} path={path} onRemove={() => onChange(files.toSpliced(index, 1))} />
        ))}
      </ul>
      <FileDrop
        limits={limits}
        count={files.length}
        onFiles={(chosen) => onChange(limits.maxFiles === 1 ? chosen : [...files, ...chosen])}
      />
    </Input.Wrapper>
  );
}
