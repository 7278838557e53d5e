import { bilingual } from 'keelson/core';

export const taskLabels = bilingual({
  'task.http.call': ['Call an HTTP endpoint', 'HTTP uç noktası çağır'],
  'hint.task.http.call': [
    'Posts a signed JSON body, with the records that were found or what changed. For a trigger, it is tried eight times.',
    'Bulunan kayıtları ya da değişiklikleri içeren imzalı bir JSON gövdesi gönderir. Tetikleyicide sekiz kez denenir.',
  ],
  'task.http.call.url': ['Address', 'Adres'],
  'task.http.call.data': ['Data', 'Veri'],
  'hint.task.http.call.data': [
    'A JSON object to send along. Everyone who can read scripts sees it.',
    'Birlikte gönderilecek bir JSON nesnesi. Betikleri okuyabilen herkes görür.',
  ],
  'task.http.call.authorization': ['Authorization header', 'Authorization başlığı'],
  'hint.task.http.call.authorization': [
    'Such as “Bearer” and a token. Nobody can read it once it is saved.',
    'Örneğin “Bearer” ve bir belirteç. Kaydedildikten sonra kimse okuyamaz.',
  ],

  'task.records.find': ['Find records', 'Kayıt bul'],
  'hint.task.records.find': [
    'Hands the records that match to the next steps. If none do, the run ends here.',
    'Eşleşen kayıtları sonraki adımlara aktarır. Eşleşen yoksa çalıştırma burada biter.',
  ],
  'task.records.find.resource': ['Records', 'Kayıtlar'],
  'task.records.find.view': ['Saved view', 'Kayıtlı görünüm'],
  'hint.task.records.find.view': [
    'Filter the list and save the view there. Whoever runs the script needs a view of this name.',
    'Listeyi filtreleyip görünümü orada kaydedin. Betiği çalıştıran kişinin bu adda bir görünümü olmalıdır.',
  ],
  'task.records.find.filter': ['Further filter', 'Ek filtre'],
  'hint.task.records.find.filter': [
    'What follows the “?” in the address of a filtered list.',
    'Filtrelenmiş bir listenin adresinde “?” işaretinden sonra gelen bölüm.',
  ],
  'task.records.find.dateField': ['With this date', 'Şu tarihi'],
  'task.records.find.withinDays': ['Within so many days', 'Şu kadar gün içinde olan'],
  'hint.task.records.find.withinDays': [
    'Counted from the day of the run. 0 is that day, and -7 the week before it.',
    'Çalıştırma gününden sayılır. 0 o gün, -7 ise ondan önceki haftadır.',
  ],
  'task.records.find.fields': ['Fields to pass on', 'Aktarılacak alanlar'],
  'hint.task.records.find.fields': [
    'Besides each record’s name. Masked values stay masked.',
    'Her kaydın adına ek olarak. Maskeli değerler maskeli kalır.',
  ],
  'task.records.find.onlyNew': ['Each record only once', 'Her kayıt yalnızca bir kez'],
  'hint.task.records.find.onlyNew': [
    'Leaves out those that an earlier run has dealt with, for as long as they go on matching.',
    'Önceki bir çalıştırmanın işlediği kayıtları, eşleşmeye devam ettikleri sürece dışarıda bırakır.',
  ],
});
