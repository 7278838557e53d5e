import { Button, Checkbox } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { ErasurePreviewJson, PersonFileJson, ReceiptJson } from '#api/privacy';
import { api, FormDialog, Loaded, Panel, useAction, useApi, useFormat, usePermission } from '#ui';
import { ErasureItems } from './erasure-items.js';
import { useMessages } from './messages.js';
import { personPath } from './routes.js';

function EraseDialog({ person, onClose }: { person: PersonFileJson; onClose: () => void }): ReactNode {
  const t = useMessages();
  const [understood, setUnderstood] = useState(false);
  const erase = useAction(() => api.post(`${personPath(person)}/erase`), {
    success: t.erasedNote,
    onSuccess: onClose,
    inlineError: true,
  });
  return (
    <FormDialog
      danger
      title={t.eraseTitle}
      submitLabel={t.erase}
      action={erase}
      disabled={!understood}
      onSubmit={erase.mutate}
      onClose={onClose}
    >
      {t.eraseText([person.label, ...person.details.slice(0, 1)].join(', '))}
      <Checkbox
        label={t.understood}
        checked={understood}
        onChange={({ currentTarget }) => setUnderstood(currentTarget.checked)}
      />
    </FormDialog>
  );
}

function Preview({ person }: { person: PersonFileJson }): ReactNode {
  const t = useMessages();
  const [open, setOpen] = useState(false);
  const preview = useApi<ErasurePreviewJson>(`${personPath(person)}/erase/preview`);
  const button = usePermission('privacy.erase') && (
    <Button color="red" disabled={!preview.data || person.hold !== null} onClick={() => setOpen(true)}>
      {t.eraseTitle}
    </Button>
  );
  return (
    <Panel title={t.preview} description={t.previewText} actions={button}>
      <Loaded query={preview}>
        {({ goes, stays }) => (
          <ErasureItems erased={{ title: t.goes, items: goes }} kept={{ title: t.stays, items: stays }} />
        )}
      </Loaded>
      {open && <EraseDialog person={person} onClose={() => setOpen(false)} />}
    </Panel>
  );
}

function Receipt({
  receipt: { erasedBy, erasedAt, entry, erased, kept },
}: {
  receipt: ReceiptJson;
}): ReactNode {
  const t = useMessages();
  const format = useFormat();
  return (
    <Panel title={t.receipt} description={t.receiptText(erasedBy, format.instant(erasedAt), entry)}>
      <ErasureItems erased={{ title: t.went, items: erased }} kept={{ title: t.stayed, items: kept }} />
    </Panel>
  );
}

/** The receipts, and a preview for as long as nothing is erased or the officer asks to erase again. */
export function Erasure({ person }: { person: PersonFileJson }): ReactNode {
  const t = useMessages();
  const { receipts } = person;
  const [previewAt, setPreviewAt] = useState(0);
  return (
    <>
      {previewAt === receipts.length && <Preview person={person} />}
      {receipts.map((receipt) => (
        <Receipt key={receipt.entry} receipt={receipt} />
      ))}
      {previewAt !== receipts.length && (
        <Button
          variant="default"
          style={{ alignSelf: 'start' }}
          onClick={() => setPreviewAt(receipts.length)}
        >
          {t.eraseAgain}
        </Button>
      )}
    </>
  );
}
