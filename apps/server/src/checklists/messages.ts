import { bilingual } from 'keelson/core';

type Entries = Parameters<typeof bilingual>[0];

const kindOf = (model: string): Entries => ({
  [`field.${model}.kind`]: ['Checklist for', 'Liste türü'],
  [`choice.${model}.kind.joiner`]: ['Joiner', 'İşe giriş'],
  [`choice.${model}.kind.leaver`]: ['Leaver', 'İşten çıkış'],
});

const lineOf = (model: string): Entries => ({
  [`field.${model}.title`]: ['Task', 'Görev'],
  [`field.${model}.owner`]: ['Owner', 'Sorumlu'],
  [`choice.${model}.owner.hr`]: ['HR', 'İK'],
  [`choice.${model}.owner.manager`]: ['Their manager', 'Yöneticisi'],
  [`choice.${model}.owner.employee`]: ['The person', 'Kişinin kendisi'],
  [`choice.${model}.owner.colleague`]: ['A colleague', 'Bir iş arkadaşı'],
  [`field.${model}.colleague`]: ['Colleague', 'İş arkadaşı'],
});

export const checklistMessages = bilingual({
  'resource.checklist-templates': ['Checklist templates', 'Kontrol listesi şablonları'],
  'model.ChecklistTemplate': ['Checklist template', 'Kontrol listesi şablonu'],
  'field.ChecklistTemplate.name': ['Name', 'Ad'],
  ...kindOf('ChecklistTemplate'),
  'field.ChecklistTemplate.items': ['Tasks', 'Görevler'],
  'hint.ChecklistTemplate.items': [
    'Days count from the first day of a joiner, or the last day of a leaver: -7 is a week before.',
    'Günler, işe girenin ilk gününden veya ayrılanın son gününden sayılır: -7, bir hafta öncesidir.',
  ],
  'model.ChecklistItem': ['Task', 'Görev'],
  ...lineOf('ChecklistItem'),
  'field.ChecklistItem.dueDays': ['Days', 'Gün'],

  'resource.checklist-tasks': ['Checklists', 'Kontrol listeleri'],
  'model.ChecklistTask': ['Checklist task', 'Kontrol listesi görevi'],
  'field.ChecklistTask.employee': ['Employee', 'Çalışan'],
  ...kindOf('ChecklistTask'),
  ...lineOf('ChecklistTask'),
  'field.ChecklistTask.eventDate': ['First or last day', 'İlk veya son iş günü'],
  'field.ChecklistTask.dueDate': ['Due', 'Son gün'],
  'field.ChecklistTask.state': ['Status', 'Durum'],
  'choice.ChecklistTask.state.open': ['Open', 'Açık'],
  'choice.ChecklistTask.state.done': ['Done', 'Tamamlandı'],
  'choice.ChecklistTask.state.skipped': ['Not needed', 'Gerekmiyor'],
  'choice.ChecklistTask.state.cancelled': ['Cancelled', 'İptal edildi'],
  'checklist.joiner': ['Joins on', 'İşe giriş'],
  'checklist.leaver': ['Leaves on', 'İşten çıkış'],
  'workflow.ChecklistTask.complete': ['Done', 'Tamamlandı'],
  'workflow.ChecklistTask.skip': ['Not needed', 'Gerekmiyor'],
  'workflow.ChecklistTask.reopen': ['Reopen', 'Yeniden aç'],
  'workflow.ChecklistTask.cancel': ['Cancel', 'İptal et'],

  'action.employees.start-checklists': ['Start checklists', 'Kontrol listelerini başlat'],
  'action.employees.start-checklists.confirm': [
    'Those whose first or last day is ahead, or at most 30 days ago, get the tasks of the templates that they do not have yet.',
    'İlk veya son iş günü ileride ya da en çok 30 gün önce olanlara, şablonlardaki eksik görevleri eklenir.',
  ],
  'effect.no_joiner_checklists': [
    'The file has over {most} joiners, so they get no checklists. Select them in the list to start those',
    'Dosyada {most} kişiden fazla işe giriş var; kontrol listeleri başlatılmaz. Başlatmak için onları listeden seçin',
  ],
  'effect.no_leaver_checklists': [
    'The file has over {most} leavers, so they get no checklists. Select them in the list to start those',
    'Dosyada {most} kişiden fazla işten çıkış var; kontrol listeleri başlatılmaz. Başlatmak için onları listeden seçin',
  ],

  'invalid.no_last_day': ['This employee has no last day.', 'Bu çalışanın son iş günü yok.'],
  'invalid.other_owner': [
    'Choose “A colleague” as the owner, or leave this empty.',
    'Sorumlu olarak “Bir iş arkadaşı”nı seçin ya da burayı boş bırakın.',
  ],
});
