import { bilingual } from 'keelson/core';

export const reportMessages = bilingual({
  'menu.reports': ['Reports', 'Raporlar'],
  'menu.pipeline': ['Pipeline', 'Satış hattı'],

  'report.headcount': ['Headcount', 'Çalışan sayısı'],
  'report.starters-and-leavers': ['Starters and leavers', 'Girişler ve çıkışlar'],
  'report.turnover': ['Turnover', 'Personel devri'],
  'report.sickness': ['Sickness', 'Hastalık'],
  'report.untaken-leave': ['Untaken leave', 'Kullanılmayan izin'],
  'report.pipeline': ['Pipeline', 'Satış hattı'],

  'report.by.month': ['Month', 'Ay'],
  'report.by.office': ['Office', 'Ofis'],
  'report.by.department': ['Department', 'Departman'],
  'report.by.stage': ['Stage', 'Aşama'],
  'report.total': ['Overall', 'Genel'],
  'report.no_department': ['No department', 'Departmanı yok'],
  'report.no_close_date': ['No close date', 'Kapanış tarihi yok'],

  'report.figure.headcount': ['Headcount', 'Çalışan sayısı'],
  'report.definition.headcount': [
    'The people employed on the day, their first and last day included. A part-timer and someone on leave each count as one. A month shows its last day.',
    'O gün çalışan kişiler; ilk ve son çalışma günü dahildir. Yarı zamanlı çalışanlar ve izinde olanlar da birer kişi sayılır. Her ay için son günü gösterilir.',
  ],
  'report.figure.starters': ['Starters', 'İşe girenler'],
  'report.definition.starters': [
    'Employments that began in the period. A rehire counts again, and a move to another office or department does not.',
    'Dönem içinde başlayan çalışma dönemleri. Yeniden işe alım tekrar sayılır; ofis ya da departman değişikliği sayılmaz.',
  ],
  'report.figure.leavers': ['Leavers', 'İşten ayrılanlar'],
  'report.definition.leavers': [
    'Employments whose last day is in the period, also of people who came back later.',
    'Son günü dönem içinde olan çalışma dönemleri; sonradan geri dönenler de dahildir.',
  ],
  'report.figure.averageHeadcount': ['Average headcount', 'Ortalama çalışan sayısı'],
  'report.definition.averageHeadcount': [
    'The calendar days for which people were employed, divided by the days of the period.',
    'Kişilerin çalışan olduğu takvim günlerinin toplamı, dönemin gün sayısına bölünür.',
  ],
  'report.figure.turnover': ['Turnover', 'Personel devir oranı'],
  'report.definition.turnover': [
    'Leavers divided by the average headcount. It is the rate for that month or period, and is not scaled to a year.',
    'İşten ayrılanların ortalama çalışan sayısına oranı. O ayın ya da dönemin oranıdır; yıllığa çevrilmez.',
  ],
  'report.figure.sickDays': ['Sick days', 'Hastalık günleri'],
  'report.definition.sickDays': [
    'Working days of reported sickness in the period. Sickness without an end counts up to today. Days within leave that is not taken from the balance, such as unpaid leave, are left out.',
    'Dönem içinde bildirilen hastalığa denk gelen iş günleri. Bitişi belli olmayan hastalık bugüne kadar sayılır. Ücretsiz izin gibi bakiyeden düşmeyen bir izne denk gelen günler sayılmaz.',
  ],
  'report.figure.workingDays': ['Working days', 'İş günleri'],
  'report.definition.workingDays': [
    'The days in each person’s work week while they were employed, less their office’s holidays. Leave is not deducted.',
    'Her kişinin çalıştığı süredeki çalışma günlerinden ofisinin tatilleri çıkarılır. İzinler düşülmez.',
  ],
  'report.figure.absenceRate': ['Absence rate', 'Devamsızlık oranı'],
  'report.definition.absenceRate': [
    'Sick days divided by working days.',
    'Hastalık günlerinin iş günlerine oranı.',
  ],
  'report.figure.untaken': ['Untaken days', 'Kullanılmayan günler'],
  'report.definition.untaken': [
    'The leave balances, at the end of the day, of the people employed on it. An overdrawn balance counts below zero. For a day ahead, grants and expiries that are not posted yet are missing.',
    'O gün çalışan kişilerin gün sonundaki izin bakiyeleri. Aşılmış bakiye eksi sayılır. İleri bir tarihte, henüz işlenmemiş hak edişler ve süre dolumları yer almaz.',
  ],
  'report.figure.booked': ['Already booked', 'Planlanan'],
  'report.definition.booked': [
    'Approved leave after the day that comes out of the leave years granted by then.',
    'O günden sonraki onaylı izinlerin, o güne kadar hak edilen izin yıllarından düşen kısmı.',
  ],
  'report.figure.untakenPerPerson': ['Untaken per person', 'Kişi başına kullanılmayan'],
  'report.definition.untakenPerPerson': [
    'Untaken days divided by the headcount.',
    'Kullanılmayan günlerin çalışan sayısına bölümü.',
  ],

  'report.figure.open': ['Open', 'Açık'],
  'report.definition.open': [
    'The amount after discount of the deals that are neither won nor lost. It is not weighted by chance.',
    'Kazanılmamış ve kaybedilmemiş fırsatların indirimli tutarı. Olasılığa göre ağırlıklandırılmaz.',
  ],
  'report.figure.amount': ['Amount', 'Tutar'],
  'report.definition.amount': ['The deals’ amount after discount.', 'Fırsatların indirimli tutarı.'],
  'report.figure.deals': ['Deals', 'Fırsatlar'],
  'report.definition.deals': [
    'The number of deals, won and lost ones included.',
    'Kazanılan ve kaybedilenler dahil fırsat sayısı.',
  ],
  'report.definition.stage': [
    'The amount after discount of the deals at this stage now, in the month in which they are expected to close.',
    'Şu anda bu aşamada olan fırsatların indirimli tutarı; kapanmasının beklendiği ayda gösterilir.',
  ],
  'report.definition.won': [
    'The amount after discount of the deals won since the chosen day.',
    'Seçilen günden beri kazanılan fırsatların indirimli tutarı.',
  ],
  'report.definition.lost': [
    'The amount after discount of the deals lost since the chosen day.',
    'Seçilen günden beri kaybedilen fırsatların indirimli tutarı.',
  ],

  'report.counted.people': [
    'Only people whose record you may open today are counted: for a manager, themselves and their direct reports. A leaver whose data was erased still counts, without a name.',
    'Yalnızca bugün kaydını açabildiğiniz kişiler sayılır: bir yönetici için kendisi ve doğrudan bağlı çalışanları. Verileri silinen eski çalışanlar adsız olarak sayılır.',
  ],
  'report.counted.balance': [
    'Only people whose balance you may open today are counted: for a manager, themselves and their direct reports.',
    'Yalnızca bugün bakiyesini açabildiğiniz kişiler sayılır: bir yönetici için kendisi ve doğrudan bağlı çalışanları.',
  ],
  'report.counted.absences': [
    'Only sickness that you may open is counted: for a manager, their own and their direct reports’, for the time that each has reported to them. Erased people are left out. A small group can point to one person, so take care whom you show it to.',
    'Yalnızca açabildiğiniz hastalık kayıtları sayılır: bir yönetici için kendisinin ve kendisine bağlı oldukları süre boyunca doğrudan bağlı çalışanlarının. Verileri silinenler sayılmaz. Küçük bir grup tek bir kişiyi ele verebilir; kime gösterdiğinize dikkat edin.',
  ],
  'report.counted.terms': [
    'Each day counts under the office and department that the person had on that day.',
    'Her gün, kişinin o günkü ofisi ve departmanı altında sayılır.',
  ],
  'report.counted.deals': [
    'Only deals in the chosen currency are counted, and nothing is converted. Open deals count whatever their close date.',
    'Yalnızca seçilen para birimindeki fırsatlar sayılır; kur çevrimi yapılmaz. Açık fırsatlar kapanış tarihine bakılmadan sayılır.',
  ],

  'invalid.period_reversed': ['The first day cannot be after the last.', 'İlk gün son günden sonra olamaz.'],
  'invalid.too_many_months': [
    'A report covers at most {max} months.',
    'Bir rapor en fazla {max} ayı kapsar.',
  ],
  'invalid.not_a_row': [
    'Send the key of one of the report’s rows.',
    'Raporun satırlarından birinin anahtarını gönderin.',
  ],
});
