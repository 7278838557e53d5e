import { bilingual } from 'keelson/core';

export const jobsMessages = bilingual({
  'menu.jobs': ['Jobs', 'İşler'],
  'eraser.job_reasons': [
    'Reasons given for retrying or cancelling jobs',
    'İşleri yeniden deneme veya iptal etme gerekçeleri',
  ],
  'model.JobRun': ['Job run', 'İş çalıştırması'],
  'problem.job_payload_too_large': [
    'A background job can be given at most {max} bytes.',
    'Bir arka plan işine en fazla {max} bayt veri verilebilir.',
  ],
  'problem.job_payload_masked': [
    'A masked value cannot be given to a background job.',
    'Maskeli bir değer arka plan işine verilemez.',
  ],
  'problem.job_payload_not_json': [
    'A background job can only be given values that JSON can hold.',
    'Bir arka plan işine yalnızca JSON ile ifade edilebilen değerler verilebilir.',
  ],
  'problem.job_queue_full': [
    'The queue is full with {capacity} unfinished jobs. Try again shortly.',
    'Kuyruk {capacity} bitmemiş işle dolu. Birazdan yeniden deneyin.',
  ],
  'problem.job_not_scheduled': [
    'No job named "{name}" can be triggered. These can: {known}.',
    '"{name}" adında tetiklenebilen bir iş yok. Tetiklenebilenler: {known}.',
  ],
  'invalid.cron_invalid': [
    'Enter five cron fields: minute, hour, day of the month, month and day of the week.',
    'Beş cron alanı girin: dakika, saat, ayın günü, ay ve haftanın günü.',
  ],
  'invalid.cron_never_fires': ['This date never comes.', 'Bu tarih hiçbir zaman gelmez.'],
});
