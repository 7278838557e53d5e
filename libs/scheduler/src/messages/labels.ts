import { bilingual } from 'keelson/core';
import type { OffReason, RunReason, RunResult } from '../api.js';

type Texts<Key extends string = string> = Record<Key, readonly [en: string, tr: string]>;

/** The same texts under each of the prefixes. */
function under(prefixes: string[], texts: Texts): Texts {
  return Object.fromEntries(
    prefixes.flatMap((prefix) => Object.entries(texts).map(([key, text]) => [`${prefix}.${key}`, text])),
  );
}

const results: Texts<RunResult> = {
  queued: ['Queued', 'Sırada'],
  running: ['Running', 'Çalışıyor'],
  succeeded: ['Succeeded', 'Başarılı'],
  failed: ['Failed', 'Başarısız'],
  skipped: ['Skipped', 'Atlandı'],
};

const offReasons: Texts<OffReason> = {
  user_gone: ['The user it runs as is no longer active.', 'Adına çalıştığı kullanıcı artık etkin değil.'],
  permission_gone: [
    'The user it runs as no longer has the permission.',
    'Adına çalıştığı kullanıcının artık bu yetkisi yok.',
  ],
  changed_by_other: [
    'Someone else changed what it does. Only the user it runs as can start it again.',
    'Yaptığı işi başka biri değiştirdi. Yalnızca adına çalıştığı kullanıcı yeniden başlatabilir.',
  ],
  task_gone: ['The app no longer has this task.', 'Uygulamada bu görev artık yok.'],
  run_limit: ['The monthly limit on script runs was reached.', 'Aylık betik çalıştırma sınırına ulaşıldı.'],
};

const runReasons: Texts<RunReason> = {
  ...offReasons,
  switched_off: [
    'It was switched off or deleted while the run waited.',
    'Çalıştırma beklerken kapatıldı ya da silindi.',
  ],
  missed: ['No worker was up when it was due.', 'Zamanı geldiğinde çalışan bir işleyici yoktu.'],
  still_running: ['The run before it had not finished.', 'Önceki çalıştırma henüz bitmemişti.'],
  timeout: ['The task took too long and was stopped.', 'Görev çok uzun sürdüğü için durduruldu.'],
  steps_changed: [
    'The script’s steps were changed during the run.',
    'Betiğin adımları çalıştırma sırasında değiştirildi.',
  ],
  records_gone: [
    'Its records are gone, or the user it runs as may no longer see them.',
    'Kayıtları artık yok ya da adına çalıştığı kullanıcı onları artık göremiyor.',
  ],
  interrupted: ['Its worker stopped, or its job was cancelled.', 'İşleyicisi durdu ya da işi iptal edildi.'],
};

export const labels = bilingual({
  'menu.scheduler': ['Scheduler', 'Zamanlayıcı'],
  'eraser.script_runs': ['Error messages of script runs', 'Betik çalıştırmalarının hata iletileri'],
  'audit.action.send-again': ['Send again', 'Yeniden gönder'],
  'audit.action.retry': ['Retry', 'Yeniden dene'],
  ...under(['resource'], {
    scripts: ['Scripts', 'Betikler'],
    schedules: ['Schedules', 'Zamanlamalar'],
    triggers: ['Triggers', 'Tetikleyiciler'],
    'script-runs': ['Script runs', 'Betik çalıştırmaları'],
  }),
  ...under(['model'], {
    Script: ['Script', 'Betik'],
    Schedule: ['Schedule', 'Zamanlama'],
    Trigger: ['Trigger', 'Tetikleyici'],
    ScriptRun: ['Script run', 'Betik çalıştırması'],
  }),

  ...under(['field.Script', 'field.Schedule', 'field.Trigger'], {
    name: ['Name', 'Ad'],
    lastResult: ['Last result', 'Son sonuç'],
    lastRunAt: ['Last run', 'Son çalıştırma'],
    updatedAt: ['Updated', 'Güncellenme'],
    updatedBy: ['Updated by', 'Güncelleyen'],
  }),
  ...under(['field.Schedule', 'field.Trigger', 'field.ScriptRun'], {
    script: ['Script', 'Betik'],
    runAs: ['Run as', 'Kimin adına'],
  }),
  ...under(['field.Schedule', 'field.Trigger'], {
    enabled: ['Switched on', 'Açık'],
    offReason: ['Switched off because', 'Kapatılma nedeni'],
  }),
  ...under(['field.Script'], {
    task: ['Task', 'Görev'],
    params: ['Parameters', 'Parametreler'],
    then: ['Further steps', 'Sonraki adımlar'],
    secret: ['Secret parameters', 'Gizli parametreler'],
    attempts: ['Attempts', 'Deneme sayısı'],
  }),
  ...under(['field.Schedule'], {
    cron: ['Cron', 'Cron'],
    timeZone: ['Time zone', 'Saat dilimi'],
    catchUp: ['Catch up after downtime', 'Kesintiden sonra telafi et'],
    nextRunAt: ['Next run', 'Sonraki çalıştırma'],
  }),
  ...under(['field.Trigger'], {
    resource: ['Records', 'Kayıtlar'],
    event: ['Event', 'Olay'],
    transition: ['Transition', 'Geçiş'],
    fields: ['Only when these fields change', 'Yalnızca şu alanlar değiştiğinde'],
  }),
  ...under(['field.ScriptRun'], {
    at: ['Time', 'Zaman'],
    result: ['Result', 'Sonuç'],
    source: ['Started by', 'Başlatan'],
    schedule: ['Schedule', 'Zamanlama'],
    trigger: ['Trigger', 'Tetikleyici'],
    dueAt: ['Due', 'Planlanan zaman'],
    attempts: ['Attempts', 'Deneme sayısı'],
    steps: ['Steps', 'Adımlar'],
    continuesAt: ['Continues', 'Devam zamanı'],
    requestId: ['Request id', 'İstek kimliği'],
    statusCode: ['Status code', 'Durum kodu'],
    durationMs: ['Duration', 'Süre'],
    reason: ['Reason', 'Neden'],
    error: ['Error', 'Hata'],
  }),

  'hint.Schedule.catchUp': [
    'If times were missed, run once as soon as possible.',
    'Kaçırılan zamanlar olursa ilk fırsatta bir kez çalışır.',
  ],
  'hint.Script.attempts': [
    'For each step, from 1 to 5. Allow more than one only if the tasks are safe to repeat.',
    'Her adım için 1 ile 5 arasında. Yalnızca görevler güvenle yinelenebiliyorsa artırın.',
  ],

  ...under(['choice.Script.lastResult', 'choice.Schedule.lastResult', 'choice.Trigger.lastResult'], results),
  ...under(['choice.ScriptRun.result'], results),
  ...under(['choice.Schedule.offReason', 'choice.Trigger.offReason'], offReasons),
  ...under(['choice.ScriptRun.reason'], runReasons),
  ...under(['choice.ScriptRun.source'], {
    manual: ['By hand', 'Elle'],
    schedule: ['Schedule', 'Zamanlama'],
    trigger: ['Trigger', 'Tetikleyici'],
  }),
  ...under(['choice.Trigger.event'], {
    created: ['A record is created', 'Kayıt oluşturulduğunda'],
    changed: ['A record is changed', 'Kayıt değiştirildiğinde'],
    transitioned: ['A record takes a transition', 'Kayıt bir geçiş yaptığında'],
    deleted: ['A record is deleted', 'Kayıt silindiğinde'],
  }),
});
