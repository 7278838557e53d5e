import { bilingual } from 'keelson/core';

export const staffingMessages = bilingual({
  'resource.blocked-periods': ['Blocked periods', 'İzne kapalı dönemler'],
  'model.BlockedPeriod': ['Blocked period', 'İzne kapalı dönem'],
  'field.BlockedPeriod.name': ['Name', 'Ad'],
  'hint.BlockedPeriod.name': [
    'Whoever asks for these days sees it in a warning, and so does their approver.',
    'Bu günleri isteyen kişi ve onaylayanı, uyarıda bu adı görür.',
  ],
  'field.BlockedPeriod.startDate': ['First day', 'İlk gün'],
  'field.BlockedPeriod.endDate': ['Last day', 'Son gün'],

  'resource.team-minimums': ['Team minimums', 'Asgari kadrolar'],
  'model.TeamMinimum': ['Team minimum', 'Asgari kadro'],
  'field.TeamMinimum.name': ['Name', 'Ad'],
  'hint.TeamMinimum.name': ['Warnings call the team by this name.', 'Uyarılarda ekip bu adla anılır.'],
  'field.TeamMinimum.people': ['People present', 'Bulunması gereken kişi'],
  'hint.TeamMinimum.people': [
    'Leave that would leave fewer at work gets a warning. It can still be approved.',
    'İşte daha az kişi bırakacak izin uyarı alır; yine de onaylanabilir.',
  ],

  'leave.fact.blocked_period': ['Blocked period', 'İzne kapalı dönem'],
  'leave.fact.below_minimum': ['Too few present', 'Kadro yetersiz'],
  'invalid.blocked_period': [
    'These days are blocked for “{name}”: {days}.',
    'Şu günler “{name}” nedeniyle izne kapalı: {days}.',
  ],
  'invalid.below_minimum': [
    '“{name}” needs at least {people} present, and would have fewer on {days}.',
    '“{name}” için en az {people} kişi gerekiyor; şu günlerde daha az kişi kalır: {days}.',
  ],
});
