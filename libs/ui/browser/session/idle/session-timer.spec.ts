import { jest } from '@jest/globals';
import { SessionTimer } from './session-timer.js';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

const pass = (seconds: number) => jest.advanceTimersByTimeAsync(seconds * 1000);

/** A timer for a session of ten minutes, and the server that it talks to. */
function start() {
  const server = { endsAt: Date.now() + 600_000, state: 'up', calls: 0 };
  const seen = { countdown: undefined, timedOut: false };
  const call = (extend: boolean) => async () => {
    server.calls++;
    if (server.state === 'down') throw new Error('unreachable');
    if (server.state === 'silent') await new Promise(() => {});
    if (Date.now() >= server.endsAt) return 'ended' as const;
    if (extend) server.endsAt = Date.now() + 600_000;
    return { endsIn: (server.endsAt - Date.now()) / 1000, extendable: true };
  };
  const timer = new SessionTimer({
    idleSeconds: 600,
    warningSeconds: 60,
    ask: call(false),
    keepAlive: call(true),
    onCountdown: (countdown) => (seen.countdown = countdown?.seconds),
    onTimeout: () => (seen.timedOut = true),
  });
  timer.start();
  return { timer, server, seen };
}

describe('SessionTimer', () => {
  it('counts down for the last minute, and then times out', async () => {
    const { seen } = start();
    await pass(539);
    expect(seen.countdown).toBeUndefined();
    await pass(31);
    expect(seen).toEqual({ countdown: 30, timedOut: false });
    await pass(31);
    expect(seen.timedOut).toBe(true);
  });

  it('reports steady input about twice a minute, and never warns', async () => {
    const { timer, server, seen } = start();
    for (let second = 0; second < 900; second += 5) {
      timer.noteInput();
      await pass(5);
    }
    expect(seen).toEqual({ countdown: undefined, timedOut: false });
    expect(server.calls).toBeLessThanOrEqual(32);
  });

  it('does not warn when another tab has moved the deadline', async () => {
    const { server, seen } = start();
    await pass(1);
    server.endsAt += 300_000;
    await pass(700);
    expect(seen).toEqual({ countdown: undefined, timedOut: false });
  });

  it('takes only the button once it counts down', async () => {
    const { timer, seen } = start();
    await pass(550);
    timer.noteInput();
    await pass(10);
    expect(seen.countdown).toBe(40);
    await timer.keepAlive();
    await pass(100);
    expect(seen).toEqual({ countdown: undefined, timedOut: false });
  });

  it.each(['down', 'silent'])('closes the screen though the server is %s', async (state) => {
    const { server, seen } = start();
    await pass(1);
    server.state = state;
    await pass(569);
    expect(seen.countdown).toBe(30);
    await pass(35);
    expect(seen.timedOut).toBe(true);
  });

  it('closes the screen of someone who goes on typing while the server is down', async () => {
    const { timer, server, seen } = start();
    await pass(1);
    server.state = 'down';
    timer.noteInput();
    await pass(605);
    expect(seen.timedOut).toBe(true);
  });

  it('times out when a poll meets the end first, but not for a refusal long before it', async () => {
    const { timer, seen } = start();
    await pass(100);
    timer.noteRefusal();
    expect(seen.timedOut).toBe(false);
    await pass(499.9);
    timer.noteRefusal();
    expect(seen.timedOut).toBe(true);
  });

  it('counts sleep as idle, and the input that ends it as too late', async () => {
    const { timer, seen } = start();
    await pass(1);
    jest.setSystemTime(Date.now() + 3600_000);
    timer.noteInput();
    await pass(1);
    expect(seen.timedOut).toBe(true);
  });
});
