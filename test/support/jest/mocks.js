import { ModuleMocker } from 'jest-mock';

/** `jest.fn`, `jest.spyOn` and their like, outside Jest's sandbox. */
export const jest = new ModuleMocker(globalThis);
