import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { type Change, Problem } from 'keelson/core';
import { Cipher, MASK, Secrets } from '../../../core/src/internal.js';
import { Tasks } from '../tasks/tasks.js';
import type { Script } from './script.entity.js';
import { type Step, stepsOf } from './steps.js';

type Params = Record<string, unknown>;

export const SECRET_COLUMN = { table: 'keelson_scripts', column: 'secret' };

/**
 * Keeps secret parameters encrypted in a column of their own, and leaves a mask in their place. So no response,
 * audit entry or export can hold one.
 */
@Injectable()
export class SecretParams {
  private readonly cipher: Cipher;

  constructor(
    private readonly tasks: Tasks,
    secrets: Secrets,
  ) {
    this.cipher = new Cipher(secrets, SECRET_COLUMN);
  }

  /** A step's parameters with their secrets. */
  open(script: Script, index: number): Params {
    const step = stepsOf(script)[index] as Step;
    const stored = this.stored(script)[index] ?? {};
    const masked = this.masked(step);
    if (masked.some((name) => !(name in stored))) throw new Problem(500, 'secret_unreadable');
    return { ...step.params, ...Object.fromEntries(masked.map((name) => [name, stored[name]])) };
  }

  /** A step's secrets, to keep out of messages. */
  valuesOf(script: Script, index: number): string[] {
    const values = Object.values(this.stored(script)[index] ?? {});
    return values.filter((value): value is string => typeof value === 'string' && value !== '');
  }

  /** The steps of a change, with the stored secret in place of each mask. A mask that stands for none is rejected. */
  unmask(change: Change<Script>): Step[] {
    const steps = stepsOf(change.after);
    const earlier = change.before ? stepsOf(change.before) : [];
    const stored = change.before ? this.stored(change.before) : [];
    return steps.map((step, index) => {
      const kept = stored[this.placeBefore(steps, index, earlier)] ?? {};
      const secrets = this.masked(step).map((name) => {
        if (!(name in kept)) change.reject(`${step.path}params.${name}`, 'secret_again');
        return [name, kept[name]] as const;
      });
      return secrets.length > 0
        ? { ...step, params: { ...step.params, ...Object.fromEntries(secrets) } }
        : step;
    });
  }

  /** Moves the secrets of the unmasked steps out of the values that the change will write. */
  hide(change: Change<Script>, steps: readonly Step[]): void {
    const { values, before, after } = change;
    const secrets = steps.map((step) =>
      Object.fromEntries(this.given(step).map((name) => [name, step.params?.[name]])),
    );
    const hasAny = secrets.some((each) => Object.keys(each).length > 0);
    const isTyped = stepsOf(after).some((step) => this.given(step).length > this.masked(step).length);
    if (!isTyped && !change.touches('params', 'then')) return;
    if (!hasAny) {
      values.secret = null;
      return;
    }

    const masks = (index: number): Params | undefined =>
      steps[index]?.params && {
        ...steps[index].params,
        ...Object.fromEntries(Object.keys(secrets[index] ?? {}).map((name) => [name, MASK])),
      };
    values.params = masks(0) ?? {};
    values.then = (after.then ?? []).map((step, index) => ({ ...step, params: masks(index + 1) }));
    // A secret that was typed is stored anew even if it is the same, or the trail would confirm a guess.
    if (isTyped || !before || !isDeepStrictEqual(secrets, this.stored(before)))
      values.secret = this.cipher.encrypt(JSON.stringify(secrets));
  }

  /** Where a step stood before the change: one that is the same, or else the one that was edited in place. */
  private placeBefore(steps: readonly Step[], index: number, earlier: readonly Step[]): number {
    const step = steps[index] as Step;
    const isSame = (old?: Step): boolean =>
      old?.task === step.task && isDeepStrictEqual(old.params, step.params);
    if (isSame(earlier[index])) return index;
    const moved = earlier.findIndex(isSame);
    if (moved >= 0) return moved;
    const old = earlier[index];
    if (old?.task !== step.task || steps.length < earlier.length) return -1;
    const { handler } = this.tasks.find(step.task) ?? {};
    return handler?.keepsSecrets?.(old.params ?? {}, step.params ?? {}) === false ? -1 : index;
  }

  private given({ task, params }: Step): string[] {
    return (this.tasks.find(task)?.secrets ?? []).filter((name) => params?.[name] != null);
  }

  private masked(step: Step): string[] {
    return this.given(step).filter((name) => step.params?.[name] === MASK);
  }

  /** By step. There are none if they cannot be decrypted. */
  private stored({ secret }: Script): Params[] {
    const json = secret ? this.cipher.decrypt(secret) : undefined;
    return json ? (JSON.parse(json) as Params[]) : [];
  }
}
