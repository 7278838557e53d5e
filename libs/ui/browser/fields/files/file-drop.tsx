import { Button, FileButton, Input, Progress, Text } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { IconCamera, IconPaperclip } from '@tabler/icons-react';
import { type DragEvent, type ReactNode, useRef, useState } from 'react';
import type { FieldMeta } from '#api/core';
import classes from './files.module.css';
import { useMessages } from './messages.js';
import { type Sending, useSizeText } from './use-transfers.js';

interface FileDropProps {
  limits: NonNullable<FieldMeta['files']>;
  /** How many files the field has. */
  count: number;
  disabled?: boolean;
  onFiles: (files: File[]) => void;
}

/** Takes files by drop, by a picker or from a camera, and says at once which the server would refuse. */
export function FileDrop({
  limits: { types, maxBytes, maxFiles },
  count,
  disabled,
  onFiles,
}: FileDropProps): ReactNode {
  const t = useMessages();
  const size = useSizeText();
  const isTouch = useMediaQuery('(pointer: coarse)');
  const [dragging, setDragging] = useState(false);
  const [refusals, setRefusals] = useState<string[]>([]);
  const [resetPicker, resetCamera] = [useRef<() => void>(null), useRef<() => void>(null)];

  function refusalOf({ name, size: bytes }: File): string | undefined {
    if (types && !types.some((type) => name.toLowerCase().endsWith(`.${type}`)))
      return t.wrongType(name, types.join(', '));
    return bytes > maxBytes ? t.tooLarge(name, size(maxBytes)) : undefined;
  }

  function take(chosen: File[]): void {
    const fitting = chosen.filter((file) => !refusalOf(file));
    // A field for one file replaces the one that it has.
    const room = maxFiles === 1 ? 1 : Math.max(0, maxFiles - count);
    setRefusals([
      ...chosen.flatMap((file) => refusalOf(file) ?? []),
      ...(fitting.length > room ? [t.tooMany(maxFiles)] : []),
    ]);
    if (fitting.length > 0 && room > 0) onFiles(fitting.slice(0, room));
    resetPicker.current?.();
    resetCamera.current?.();
  }

  function drag(event: DragEvent): void {
    event.preventDefault();
    setDragging(event.type === 'dragover' && !disabled);
    if (event.type === 'drop' && !disabled) take([...event.dataTransfer.files]);
  }

  const button = { variant: 'default', size: 'xs', disabled } as const;
  return (
    <>
      <div
        className={classes.drop}
        data-dragging={dragging || undefined}
        onDragOver={drag}
        onDragLeave={drag}
        onDrop={drag}
      >
        <div className={classes.name}>
          {!isTouch && <Text size="sm">{t.drop}</Text>}
          <Text size="xs" c="dimmed">
            {[t.limit(size(maxBytes)), types?.join(', ')].filter(Boolean).join(' · ')}
          </Text>
        </div>
        <FileButton
          multiple
          accept={types?.map((type) => `.${type}`).join()}
          resetRef={resetPicker}
          onChange={take}
        >
          {(props) => (
            <Button {...props} {...button} leftSection={<IconPaperclip size={14} />}>
              {t.choose}
            </Button>
          )}
        </FileButton>
        {isTouch && (types?.includes('jpg') ?? true) && (
          <FileButton
            accept="image/jpeg"
            capture="environment"
            resetRef={resetCamera}
            onChange={(file) => file && take([file])}
          >
            {(props) => (
              <Button {...props} {...button} leftSection={<IconCamera size={14} />}>
                {t.photo}
              </Button>
            )}
          </FileButton>
        )}
      </div>
      <Refusals messages={refusals} />
    </>
  );
}

export function Refusals({ messages }: { messages: readonly string[] }): ReactNode {
  return messages.map((message, index) => (
    <Input.Error key={index} role="alert" mt={6} className={classes.name}>
      {message}
    </Input.Error>
  ));
}

export function UploadProgress({ file, fraction }: Sending): ReactNode {
  const label = useMessages().sending(file.name);
  return (
    <div className={classes.progress}>
      <Text size="xs" className={classes.name}>
        {label}
      </Text>
      <Progress value={Math.round(fraction * 100)} aria-label={label} />
    </div>
  );
}
