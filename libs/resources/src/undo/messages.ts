import { bilingual } from 'keelson/core';

export const undoMessages = bilingual({
  'audit.action.undo': ['Undo', 'Geri alma'],
  'eraser.import_history': [
    'Old values kept for undoing imports',
    'İçe aktarmaları geri almak için saklanan eski değerler',
  ],
  'problem.undo_expired': [
    'This is too old to be undone. Its old values are no longer kept.',
    'Bu işlem geri alınamayacak kadar eski. Eski değerleri artık saklanmıyor.',
  ],
  'problem.already_undone': ['This has already been undone.', 'Bu işlem zaten geri alındı.'],
  'problem.nothing_to_undo': ['There is nothing to undo.', 'Geri alınacak bir şey yok.'],
  'problem.held': [
    'Deleting it needs the approval of a second person.',
    'Silinmesi için ikinci bir kişinin onayı gerekiyor.',
  ],

  'undo.kept.changed_since': ['Someone has changed it since.', 'Sonradan birisi bu kaydı değiştirdi.'],
  'undo.kept.changed_since_fields': [
    'Someone has since changed: {fields}.',
    'Sonradan değiştirilen alanlar: {fields}.',
  ],
  'undo.kept.depended_on': ['Other records now depend on it.', 'Artık başka kayıtlar buna bağlı.'],
  'undo.kept.masked_fields': [
    'Only someone who may reveal these fields can restore them: {fields}.',
    'Bu alanları yalnızca görme yetkisi olanlar geri getirebilir: {fields}.',
  ],
  'undo.kept.held_fields': [
    'A second person has to approve the old values of: {fields}.',
    'Şu alanların eski değerlerini ikinci bir kişinin onaylaması gerekiyor: {fields}.',
  ],
  'undo.kept.not_allowed': ['You cannot change this record now.', 'Bu kaydı şu anda değiştiremezsiniz.'],
  'undo.kept.not_found': [
    'It has been deleted, or you can no longer see it.',
    'Kayıt silinmiş ya da artık onu göremiyorsunuz.',
  ],
  'undo.kept.moved_on': [
    'The import moved it to another state, and cannot move it back.',
    'İçe aktarma bu kaydı başka bir duruma taşıdı ve geri taşıyamıyor.',
  ],
  'undo.kept.erased': [
    'Personal data in it has been erased since.',
    'İçindeki kişisel veriler sonradan silindi.',
  ],
  'undo.kept.decided': [
    'This change was passed to a second person, and can no longer be withdrawn by undoing.',
    'Bu değişiklik ikinci bir kişiye iletildi ve artık geri alma yoluyla geri çekilemez.',
  ],
});
