import { bilingual } from 'keelson/core';

export const privacyMessages = bilingual({
  'menu.privacy': ['Privacy desk', 'Gizlilik masası'],
  'menu.my-data': ['Who saw my data', 'Verilerimi kim gördü'],

  'problem.legal_hold': [
    'This person is under a legal hold. Lift it before erasing them.',
    'Bu kişi için yasal saklama kararı var. Silmeden önce kararı kaldırın.',
  ],
  'problem.already_held': [
    'This person is already under a legal hold.',
    'Bu kişi için zaten bir yasal saklama kararı var.',
  ],
  'problem.erasing_self': [
    'You cannot erase yourself. Ask another privacy officer.',
    'Kendi verilerinizi silemezsiniz. Başka bir gizlilik sorumlusuna başvurun.',
  ],

  'audit.kind.privacy': ['Privacy desk', 'Gizlilik masası'],
  'audit.action.privacy.access': ['Access report', 'Erişim raporu'],
  'audit.action.privacy.export': ['Personal data file', 'Kişisel veri dosyası'],
  'audit.action.privacy.erase': ['Erasure', 'Kişisel verileri silme'],
  'audit.action.privacy.hold': ['Legal hold placed', 'Yasal saklama kararı konuldu'],
  'audit.action.privacy.release': ['Legal hold lifted', 'Yasal saklama kararı kaldırıldı'],
  'audit.action.privacy.retention': ['Retention', 'Saklama süresi'],

  'eraser.mentions': ['Mentions in other records', 'Başka kayıtlarda adının geçtiği yerler'],
  'eraser.held_mentions': ['Mentions in held records', 'Saklama kararlı kayıtlarda adının geçtiği yerler'],
  'eraser.trail': [
    'Values and free text in the audit trail',
    'Denetim kaydındaki değerler ve serbest metinler',
  ],
  'eraser.trail_facts': ['Audit entries, without their values', 'Denetim kayıtları (değerleri olmadan)'],

  'privacy.keep': ['Other records or totals depend on it.', 'Başka kayıtlar ya da toplamlar buna bağlı.'],
  'privacy.keep.held_mentions': [
    'They belong to someone under a legal hold. Erase again once it is lifted.',
    'Yasal saklama kararı olan birine ait. Karar kalkınca yeniden silin.',
  ],
  'privacy.keep.trail_facts': [
    'Who did what to which record, and when, stays so that the trail can still be verified.',
    'Denetim kaydı doğrulanabilsin diye kimin, hangi kayda, ne zaman, ne yaptığı kalır.',
  ],
});
