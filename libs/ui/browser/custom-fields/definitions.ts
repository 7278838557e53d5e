import type { CustomFieldsMeta } from '#api/resources';
import { useMeta } from '#ui';

/** The resources that the user may add fields to. */
export function useOpenResources(): CustomFieldsMeta['resources'] {
  return (useMeta().modules.customFields as CustomFieldsMeta | undefined)?.resources ?? [];
}

/** `Cost centre` gives `costCentre`. */
export function nameFor(label: string): string {
  const plain = label.toLowerCase().replaceAll('ı', 'i').replaceAll('ß', 'ss').normalize('NFKD');
  const words = plain.replace(/\p{M}/gu, '').match(/[a-z0-9]+/g) ?? [];
  const name = words.map((word, at) => (at === 0 ? word : word[0]!.toUpperCase() + word.slice(1))).join('');
  return (/^\d/.test(name) ? `field${name}` : name).slice(0, 40);
}
