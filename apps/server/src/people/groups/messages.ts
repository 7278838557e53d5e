import { bilingual, type Catalog } from 'keelson/core';

/** The labels of a model that extends `Group`. */
export function groupMessages(model: string): Catalog {
  return bilingual({
    'section.applies_to': ['Applies to', 'Kapsam'],
    [`field.${model}.office`]: ['Office', 'Ofis'],
    [`hint.${model}.office`]: ['Leave empty for all offices.', 'Tüm ofisler için boş bırakın.'],
    [`field.${model}.department`]: ['Department', 'Departman'],
    [`hint.${model}.department`]: ['Leave empty for all departments.', 'Tüm departmanlar için boş bırakın.'],
    [`field.${model}.manager`]: ['Team of', 'Ekibin yöneticisi'],
    [`hint.${model}.manager`]: [
      'Only the people who report directly to this manager.',
      'Yalnızca doğrudan bu yöneticiye bağlı kişiler.',
    ],
    'invalid.unknown_department': [
      'Nobody is in a department of this name. Check its spelling.',
      'Bu adda bir departmanda kimse yok. Yazımını denetleyin.',
    ],
  });
}
