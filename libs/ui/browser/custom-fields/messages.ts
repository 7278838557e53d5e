import { defineMessages } from '#ui';

export const useMessages = defineMessages('customFields', {
  en: {
    protection: 'Protection',
    add: 'Add as a new field',
    addColumn: (heading: string) => `Add as a new field: ${heading}`,
  },
  tr: {
    protection: 'Koruma',
    add: 'Yeni alan olarak ekle',
    addColumn: (heading: string) => `Yeni alan olarak ekle: ${heading}`,
  },
});
