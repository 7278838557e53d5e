import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';

/** An SMTP server on loopback that can keep senders waiting, which holds a worker in the middle of a job. */
export class MailServer {
  /** The subject of each message that it accepted, by the message's id. */
  readonly accepted = new Map<string, string>();
  held: string[] = [];
  private gate?: Promise<void>;
  private open: () => void;

  private readonly server = new SMTPServer({
    disabledCommands: ['AUTH', 'STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 100,
    onData: async (stream, _session, done) => {
      // A worker may be killed half way through a message, which is then not accepted.
      const message = await text(stream).catch(() => undefined);
      if (message === undefined) return;
      const [, id] = /^Message-ID:\s*<([^@]+)/im.exec(message);
      this.held.push(id);
      await this.gate;
      this.held = this.held.filter((each) => each !== id);
      this.accepted.set(id, /^Subject: (.*)/im.exec(message)?.[1]);
      done();
    },
  }).on('error', () => {});

  async start() {
    const socket = this.server.listen(0, '127.0.0.1');
    await once(socket, 'listening');
    return `smtp://127.0.0.1:${socket.address().port}`;
  }

  hold() {
    this.gate = new Promise((resolve) => (this.open = resolve));
  }

  release() {
    this.open();
  }

  stop() {
    return new Promise((resolve) => this.server.close(resolve));
  }
}
