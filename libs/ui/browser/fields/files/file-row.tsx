import { ActionIcon, Anchor, Image, Modal, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconEye, IconTrash } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { FileJson } from '#api/core';
import { api, serverUrl } from '../../api/client.js';
import { useAction } from '../../api/queries.js';
import classes from './files.module.css';
import { useMessages } from './messages.js';
import { useSizeText } from './use-transfers.js';

interface FileRowProps {
  /** A `File` has not been uploaded yet. */
  file: FileJson | File;
  /** The path of the record's field. */
  path?: string;
  onRemove?: () => void;
  children?: ReactNode;
}

/** Each look at a file is logged, so nothing is fetched until the user asks. */
function Preview({ file: { name, type }, path }: { file: FileJson; path: string }): ReactNode {
  const [opened, dialog] = useDisclosure();
  const url = serverUrl(path, { preview: true });
  const icon = {
    variant: 'subtle',
    color: 'gray',
    size: 'lg',
    'aria-label': useMessages().preview(name),
  } as const;
  if (type === 'application/pdf') {
    return (
      <ActionIcon {...icon} component="a" href={url} target="_blank" rel="noreferrer">
        <IconEye size={16} />
      </ActionIcon>
    );
  }
  if (!/^image\/(png|jpeg|gif|webp)$/.test(type)) return null;
  return (
    <>
      <ActionIcon {...icon} onClick={dialog.open}>
        <IconEye size={16} />
      </ActionIcon>
      <Modal
        opened={opened}
        onClose={dialog.close}
        title={name}
        size="xl"
        classNames={{ title: classes.name }}
      >
        <Image src={url} alt={name} fit="contain" mah="75vh" />
      </Modal>
    </>
  );
}

export function FileRow({ file, path, onRemove, children }: FileRowProps): ReactNode {
  const t = useMessages();
  const size = useSizeText();
  const stored = file instanceof File ? undefined : { file, path: `${path}/${file.id}` };
  const download = useAction((from: string) => api.download(from), { refresh: false });
  return (
    <li className={classes.file}>
      <div className={classes.name}>
        {stored ? (
          <Anchor
            component="button"
            type="button"
            size="sm"
            ta="start"
            aria-label={t.download(file.name)}
            aria-busy={download.isPending}
            onClick={() => download.mutate(stored.path)}
          >
            {file.name}
          </Anchor>
        ) : (
          <Text size="sm">{file.name}</Text>
        )}
        <Text size="xs" c="dimmed">
          {stored ? size(file.size) : `${size(file.size)} · ${t.onSave}`}
        </Text>
      </div>
      {children}
      {stored && <Preview {...stored} />}
      {onRemove && (
        <ActionIcon
          variant="subtle"
          color="red"
          size="lg"
          aria-label={t.remove(file.name)}
          onClick={onRemove}
        >
          <IconTrash size={16} />
        </ActionIcon>
      )}
    </li>
  );
}
