import { bilingual } from 'keelson/core';

export const refusals = bilingual({
  'problem.task_forbidden': [
    'This script’s task needs the permission {permission}.',
    'Bu betiğin görevi için {permission} yetkisi gerekir.',
  ],
  'problem.creator_must_agree': [
    'It runs as {name}, and someone else changed what it does. Ask {name} to switch it on, or make your own.',
    '{name} adına çalışıyor ve yaptığı işi başka biri değiştirdi. Açmasını {name} adlı kullanıcıdan isteyin veya kendinizinkini oluşturun.',
  ],
  'problem.script_in_use': [
    'Delete the schedules and triggers that use this script first: {names}.',
    'Önce bu betiği kullanan zamanlamaları ve tetikleyicileri silin: {names}.',
  ],
  'problem.schedule_limit': [
    'The limit on schedules ({max}) is reached. Delete one to make another.',
    'Zamanlama sınırına ({max}) ulaşıldı. Yenisini oluşturmak için birini silin.',
  ],
  'problem.run_limit': [
    'The monthly limit on script runs is reached.',
    'Aylık betik çalıştırma sınırına ulaşıldı.',
  ],
  'problem.run_unfinished': ['This run has not finished yet.', 'Bu çalıştırma henüz bitmedi.'],
  'problem.run_succeeded': [
    'This run has succeeded, so there is nothing to retry.',
    'Bu çalıştırma başarılı oldu; yeniden denenecek bir şey yok.',
  ],
  'problem.run_without_event': [
    'Only the run of a trigger can be sent again. Run the script instead.',
    'Yalnızca bir tetikleyicinin çalıştırması yeniden gönderilebilir. Bunun yerine betiği çalıştırın.',
  ],
  'problem.run_of_other': [
    'Only {name}, who started this run, can go on with it.',
    'Bu çalıştırmayı yalnızca onu başlatan {name} sürdürebilir.',
  ],
  'problem.switched_off': [
    'Its schedule or trigger is switched off or deleted.',
    'Zamanlaması ya da tetikleyicisi kapatılmış veya silinmiş.',
  ],
  'problem.steps_changed': [
    'The script’s steps have changed since this run, so it cannot go on.',
    'Betiğin adımları bu çalıştırmadan sonra değişti; çalıştırma sürdürülemez.',
  ],
  'problem.too_many_found': [
    'More than {max} records were found. Narrow the filter.',
    '{max} kayıttan fazlası bulundu. Filtreyi daraltın.',
  ],
  'problem.secret_unreadable': [
    'A secret parameter can no longer be read. Enter it again in the script.',
    'Gizli bir parametre artık okunamıyor. Betikte yeniden girin.',
  ],
  'problem.endpoint_timeout': [
    'The endpoint did not answer within {seconds} s.',
    'Uç nokta {seconds} sn içinde yanıt vermedi.',
  ],
  'problem.endpoint_unreachable': ['The endpoint could not be reached.', 'Uç noktaya ulaşılamadı.'],
  'problem.endpoint_refused': ['The endpoint answered {status}.', 'Uç nokta {status} yanıtını verdi.'],
  'problem.endpoint_redirected': [
    'The endpoint answered {status}. Redirects are not followed.',
    'Uç nokta {status} yanıtını verdi. Yönlendirmeler izlenmez.',
  ],

  'cron.minute': [
    '“{value}” is not a valid minute. Use 0 to 59.',
    '“{value}” geçerli bir dakika değil. 0 ile 59 arasını kullanın.',
  ],
  'cron.hour': [
    '“{value}” is not a valid hour. Use 0 to 23.',
    '“{value}” geçerli bir saat değil. 0 ile 23 arasını kullanın.',
  ],
  'cron.day': [
    '“{value}” is not a valid day of the month. Use 1 to 31.',
    '“{value}” ayın geçerli bir günü değil. 1 ile 31 arasını kullanın.',
  ],
  'cron.month': [
    '“{value}” is not a valid month. Use 1 to 12.',
    '“{value}” geçerli bir ay değil. 1 ile 12 arasını kullanın.',
  ],
  'cron.weekday': [
    '“{value}” is not a valid day of the week. Use 1 for Monday to 7 for Sunday.',
    '“{value}” haftanın geçerli bir günü değil. Pazartesi için 1’den pazar için 7’ye kadar kullanın.',
  ],

  'invalid.unknown_task': [
    'The app has no task named “{name}”.',
    'Uygulamada “{name}” adında bir görev yok.',
  ],
  'invalid.no_transitions': ['These records have no workflow.', 'Bu kayıtların bir iş akışı yok.'],
  'invalid.transition_unused': [
    'Name a transition only when the event is one.',
    'Geçişi yalnızca olay bir geçişse belirtin.',
  ],
  'invalid.fields_unused': [
    'Name fields only when the event is a change.',
    'Alanları yalnızca olay bir değişiklikse belirtin.',
  ],
  'invalid.no_fields': [
    'A trigger is not told which fields of these records change.',
    'Bu kayıtların hangi alanlarının değiştiği tetikleyiciye bildirilmez.',
  ],
  'invalid.deletions_unknown': [
    'You see only some of these records, and once one is deleted it cannot be told whether it was among them. Ask someone who sees them all.',
    'Bu kayıtların yalnızca bir kısmını görüyorsunuz ve silinen bir kaydın bunlardan biri olup olmadığı anlaşılamaz. Tümünü gören birinden isteyin.',
  ],
  'invalid.secret_again': ['Enter this secret again.', 'Bu gizli değeri yeniden girin.'],
  'invalid.no_such_view': [
    'You have no saved view of these records named “{name}”.',
    'Bu kayıtlar için “{name}” adında kayıtlı bir görünümünüz yok.',
  ],
  'invalid.filter_masked': [
    'You cannot filter on this masked field.',
    'Bu maskeli alana göre filtreleyemezsiniz.',
  ],
  'invalid.url_credentials': [
    'Leave the user name and password out of the address.',
    'Adrese kullanıcı adı ve parola yazmayın.',
  ],
  'invalid.host_not_listed': [
    'Scripts may call only these hosts: {hosts}.',
    'Betikler yalnızca şu sunucuları çağırabilir: {hosts}.',
  ],
  'invalid.no_hosts': [
    'No host may be called yet. Ask whoever runs this app to list one.',
    'Henüz hiçbir sunucu çağrılamaz. Uygulamayı işleten kişiden bir sunucu eklemesini isteyin.',
  ],
});
