import { Button } from '@mantine/core';
import { IconAlertCircle } from '@tabler/icons-react';
import { Component, type ReactNode, Suspense } from 'react';
import { useMessages } from './messages.js';
import { Empty, Loading } from './states.js';

function Broken(): ReactNode {
  const t = useMessages();
  return (
    <Empty icon={IconAlertCircle} title={t.broken} description={t.brokenHint}>
      <Button variant="default" onClick={() => location.reload()}>
        {t.reload}
      </Button>
    </Empty>
  );
}

interface BoundaryProps {
  children: ReactNode;
  /** Shows no spinner while the code loads. */
  quiet?: boolean;
}

/** Waits for lazy code, and keeps a crash, or a file that a deploy has removed, from taking the whole page. */
export class Boundary extends Component<BoundaryProps, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    if (this.state.failed) return <Broken />;
    return <Suspense fallback={this.props.quiet ? null : <Loading />}>{this.props.children}</Suspense>;
  }
}
