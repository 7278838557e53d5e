/** A mistake in settings or declarations. Its message names the place and the fix, so it needs no stack. */
export class SetupError extends Error {
  override readonly name = 'SetupError';

  static throwIfAny(mistakes: readonly string[]): void {
    if (mistakes.length > 0) throw new SetupError(mistakes.join('\n'));
  }
}
