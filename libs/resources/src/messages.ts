import { bilingual } from 'keelson/core';

export const resourceMessages = bilingual({
  'problem.not_editable': ['You cannot change this record.', 'Bu kaydı değiştiremezsiniz.'],
  'problem.not_deletable': ['You cannot delete this record.', 'Bu kaydı silemezsiniz.'],
  'problem.out_of_scope': [
    'You cannot save this record, because it would not be yours to edit.',
    'Bu kayıt düzenleme yetkinizin dışında kalacağı için kaydedilemez.',
  ],
  'problem.masked_overwrite': [
    'Only someone who may reveal a masked value can change it.',
    'Maskeli bir değeri yalnızca onu görme yetkisi olanlar değiştirebilir.',
  ],
});
