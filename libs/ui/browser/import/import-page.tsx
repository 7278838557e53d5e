import { randomId } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
import { useParams } from 'react-router';
import type { ResourceMeta } from '#api/core';
import type { FileOutline, ImportResult } from '#api/import';
import { NotFound, Page, resourceRoute, useResource } from '#ui';
import { ColumnsStep } from './columns-step.js';
import { FileStep } from './file-step.js';
import { useMessages } from './messages.js';
import { ResultStep } from './result-step.js';
import { ReviewStep } from './review-step.js';
import { Steps } from './steps.js';
import type { Upload } from './upload.js';
import { useStep } from './use-step.js';

export default function ImportPage(): ReactNode {
  const resource = useResource(useParams().resource);
  return resource?.can.import ? <Wizard key={resource.name} resource={resource} /> : <NotFound />;
}

/** What the steps have produced so far. Going back a step loses none of it. */
interface Progress {
  opened?: { id: string; file: File; outline: FileOutline };
  reviewed?: { upload: Upload; preview: ImportResult };
  result?: ImportResult;
}

const [FILE, COLUMNS, REVIEW, RESULT] = [0, 1, 2, 3];

function Wizard({ resource }: { resource: ResourceMeta }): ReactNode {
  const t = useMessages();
  const [{ opened, reviewed, result }, setProgress] = useState<Progress>({});
  const { step, goTo, back } = useStep([opened, reviewed, result].filter(Boolean).length);

  function open(file: File, outline: FileOutline): void {
    setProgress({ opened: { id: randomId(), file, outline } });
    goTo(COLUMNS);
  }

  function review(upload: Upload, preview: ImportResult): void {
    setProgress({ opened, reviewed: { upload, preview } });
    if (step !== REVIEW) goTo(REVIEW);
  }

  function finish(imported: ImportResult): void {
    setProgress({ opened, reviewed, result: imported });
    // The review no longer says what an import would do, so Back must not lead to it.
    goTo(RESULT, { replace: true });
  }

  function restart(): void {
    setProgress({});
    goTo(FILE);
  }

  return (
    <Page title={t.title(resource.label)} back={{ to: resourceRoute(resource.name), label: resource.label }}>
      <Steps current={step} />
      {step === FILE && (
        <FileStep
          resource={resource}
          current={opened && { name: opened.file.name, onContinue: () => goTo(COLUMNS) }}
          onOpened={open}
        />
      )}
      {opened && (
        // Stays mounted, so that coming back to it finds every choice as it was left.
        <div key={opened.id} hidden={step !== COLUMNS}>
          <ColumnsStep
            resource={resource}
            file={opened.file}
            outline={opened.outline}
            values={reviewed?.upload.options.values}
            onBack={back}
            onPreviewed={review}
          />
        </div>
      )}
      {reviewed && step === REVIEW && (
        <ReviewStep {...reviewed} onBack={back} onPreviewed={review} onImported={finish} />
      )}
      {reviewed && result && step === RESULT && (
        <ResultStep upload={reviewed.upload} result={result} onRestart={restart} />
      )}
    </Page>
  );
}
