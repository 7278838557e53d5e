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

export default function ImportPage(): ReactNode {
  const resource = useResource(useParams().resource);
  return resource?.can.import ? <Wizard key={resource.name} resource={resource} /> : <NotFound />;
}

/** What the steps have produced so far. The furthest one decides what is shown. */
interface Progress {
  opened?: { file: File; outline: FileOutline };
  reviewed?: { upload: Upload; preview: ImportResult };
  result?: ImportResult;
}

function Wizard({ resource }: { resource: ResourceMeta }): ReactNode {
  const t = useMessages();
  const [{ opened, reviewed, result }, setProgress] = useState<Progress>({});
  const step = [opened, reviewed, result].filter(Boolean).length;
  const restart = (): void => setProgress({});

  return (
    <Page title={t.title(resource.label)} back={{ to: resourceRoute(resource.name), label: resource.label }}>
      <Steps current={step} />
      {!opened && (
        <FileStep
          resource={resource}
          onOpened={(file, outline) => setProgress({ opened: { file, outline } })}
        />
      )}
      {opened && (
        // Stays mounted, so that coming back from the review finds every choice as it was left.
        <div hidden={Boolean(reviewed)}>
          <ColumnsStep
            resource={resource}
            {...opened}
            onBack={restart}
            onPreviewed={(upload, preview) => setProgress({ opened, reviewed: { upload, preview } })}
          />
        </div>
      )}
      {reviewed && !result && (
        <ReviewStep
          {...reviewed}
          onBack={() => setProgress({ opened })}
          onPreviewed={(upload, preview) => setProgress({ opened, reviewed: { upload, preview } })}
          onImported={(imported) => setProgress({ opened, reviewed, result: imported })}
        />
      )}
      {reviewed && result && <ResultStep upload={reviewed.upload} result={result} onRestart={restart} />}
    </Page>
  );
}
