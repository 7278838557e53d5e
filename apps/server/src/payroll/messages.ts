import { bilingual } from 'keelson/core';

export const payrollMessages = bilingual({
  'menu.payroll': ['Payroll hand-over', 'Bordro teslimi'],
  'model.PayrollHandover': ['Payroll hand-over', 'Bordro teslimi'],
  'model.PayrollEntry': ['Data handed over to payroll', 'Bordroya teslim edilen veri'],
  'field.PayrollHandover.office': ['Office', 'Ofis'],
  'field.PayrollHandover.month': ['Month', 'Ay'],
  'field.PayrollHandover.closedBy': ['Closed by', 'Kapatan'],
  'field.PayrollHandover.closedAt': ['Closed on', 'Kapatılma zamanı'],
  'field.PayrollHandover.downloadedAt': ['First downloaded on', 'İlk indirilme zamanı'],
  'field.PayrollEntry.content': ['Name, terms, IBAN and absences', 'Ad, koşullar, IBAN ve devamsızlıklar'],

  'payroll.title': ['Payroll {month}, {office}', 'Bordro {month}, {office}'],
  'payroll.column.kind': ['Entry', 'Kayıt'],
  'payroll.column.correction': ['Correction', 'Düzeltme'],
  'payroll.column.withdrawn': ['Withdrawn', 'Geri alındı'],
  'payroll.column.date': ['Date', 'Tarih'],
  'payroll.withheld': [
    'Incomplete. People left out because they now work at another office: {withheld}',
    'Eksik. Artık başka bir ofiste çalıştığı için yer almayan kişi sayısı: {withheld}',
  ],
  'payroll.column.formerly': ['Formerly', 'Önceki'],
  'payroll.kind.pay': ['Pay', 'Ücret'],
  'payroll.kind.starter': ['Starter', 'İşe giriş'],
  'payroll.kind.starter.transfer': ['Moves from another office', 'Başka ofisten geliyor'],
  'payroll.kind.leaver': ['Leaver', 'İşten çıkış'],
  'payroll.kind.leaver.transfer': ['Moves to another office', 'Başka ofise geçiyor'],
  'payroll.kind.terms': ['Terms', 'Koşullar'],
  'payroll.kind.bank': ['Bank details', 'Banka bilgileri'],
  'payroll.kind.person': ['Name or staff number', 'Ad ya da sicil numarası'],
  'payroll.kind.payout': ['Payout of unused leave', 'Kullanılmayan izin ücreti'],
  'payroll.kind.absence': ['Absence', 'Devamsızlık'],

  'problem.month_not_begun': [
    'A month can be closed once it has begun.',
    'Bir ay ancak başladıktan sonra kapatılabilir.',
  ],
  'problem.month_out_of_turn': [
    'Months are closed in order. The next one for this office is {month}.',
    'Aylar sırayla kapatılır. Bu ofis için sıradaki ay: {month}.',
  ],
  'problem.month_open': [
    'Close the month before you download its file.',
    'Dosyasını indirmeden önce ayı kapatın.',
  ],
  'problem.month_handed_over': [
    'Only the latest month can be reopened, and only until its file is downloaded. Correct the record, and the next month will carry the correction.',
    'Yalnızca son ay, dosyası indirilene kadar yeniden açılabilir. Kaydı düzeltin; düzeltme sonraki ayda yer alır.',
  ],
});
