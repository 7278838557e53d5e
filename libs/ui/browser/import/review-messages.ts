import { defineMessages } from '#ui';

const en = (count: number): string => count.toLocaleString('en');
const tr = (count: number): string => count.toLocaleString('tr');

export const useReviewMessages = defineMessages('import-review', {
  en: {
    row: 'Row',
    rowNumber: (row: number) => `Row\u00a0${row}`,
    column: 'Column',
    record: 'Record',
    field: 'Field',
    applyChoices: 'Apply these choices',

    notesTitle: 'Check before you import',
    skippedColumns: (headings: string) => `These columns are skipped: ${headings}.`,
    leaveLinksEmpty: 'Import these rows without the link',
    conventions: {
      dateOrder: { label: 'Read 04/03/2020 as', choices: { dmy: '4 March 2020', mdy: 'April 3, 2020' } },
      decimalMark: { label: 'Decimal mark', choices: { '.': 'Point: 1,234.56', ',': 'Comma: 1.234,56' } },
      similarKeys: {
        label: 'Keys such as 308 and 00308, or e1 and E1',
        choices: { fail: 'Report the row', same: 'Are the same record', different: 'Are different records' },
      },
    },

    unknownTitle: 'Values that were not recognised',
    unknownHint: 'Say what each stands for, and it is read that way in every row.',
    unknownValue: (field: string, value: string, rows: number) =>
      `${field} “${value}” (${en(rows)} ${rows === 1 ? 'row' : 'rows'})`,
    readAsEmpty: 'Read it as an empty cell',

    conflictsTitle: (count: number) => `Changed by you and by someone else (${en(count)})`,
    conflictsHint: 'These values have changed since the export. A row is imported once you have chosen.',
    keep: 'Keep',
    sides: { stored: 'Stored', file: 'Your file' },
    useAll: { stored: 'Keep all stored values', file: 'Use the file for all' },
    moreConflicts: (count: number) => `${en(count)} more are not shown. Undecided ones come first.`,

    openLinksTitle: 'Links left open',
    openLinksHint: 'Add them on each record, or import the file again once the missing records exist.',
    notFound: 'Not found',

    changesTitle: 'Changes',
    changesHint: 'As they were understood. Check the dates and amounts.',
    noChanges: 'No row changes anything.',
    allChanges: 'All changes',
    outcome: 'Outcome',
    outcomes: { created: 'New', updated: 'Update', unchanged: 'Unchanged', failed: 'Error' },
    values: 'Values',
    waits: '(waits for approval)',
    previous: 'Previous',
    next: 'Next',
    range: (first: string, last: string, total: string) => `${first}–${last} of ${total}`,

    errorsTitle: 'Rows with errors',
    errorsHint: 'Download them, correct them in that file, and import it as it is.',
    downloadReport: 'Download these rows',
    problem: 'Problem',
  },
  tr: {
    row: 'Satır',
    rowNumber: (row) => `${row}.\u00a0satır`,
    column: 'Sütun',
    record: 'Kayıt',
    field: 'Alan',
    applyChoices: 'Seçimleri uygula',

    notesTitle: 'Aktarmadan önce kontrol edin',
    skippedColumns: (headings) => `Şu sütunlar atlanıyor: ${headings}.`,
    leaveLinksEmpty: 'Bu satırları bağlantı olmadan aktar',
    conventions: {
      dateOrder: { label: '04/03/2020 nasıl okunsun?', choices: { dmy: '4 Mart 2020', mdy: '3 Nisan 2020' } },
      decimalMark: { label: 'Ondalık ayırıcı', choices: { '.': 'Nokta: 1,234.56', ',': 'Virgül: 1.234,56' } },
      similarKeys: {
        label: '308 ile 00308, e1 ile E1 gibi anahtarlar',
        choices: { fail: 'Satırı bildir', same: 'Aynı kayıttır', different: 'Farklı kayıtlardır' },
      },
    },

    unknownTitle: 'Tanınmayan değerler',
    unknownHint: 'Her birinin neyi kastettiğini seçin; bütün satırlarda öyle okunur.',
    unknownValue: (field, value, rows) => `${field} “${value}” (${tr(rows)} satır)`,
    readAsEmpty: 'Boş hücre say',

    conflictsTitle: (count) => `Hem sizin hem başkasının değiştirdikleri (${tr(count)})`,
    conflictsHint: 'Bu değerler dışa aktarmadan sonra değişmiş. Satır, siz seçim yaptıktan sonra aktarılır.',
    keep: 'Kalacak değer',
    sides: { stored: 'Kayıtlı', file: 'Dosyanız' },
    useAll: { stored: 'Hepsinde kayıtlı değer kalsın', file: 'Hepsinde dosyayı kullan' },
    moreConflicts: (count) => `${tr(count)} tane daha var. Karar verilmemiş olanlar önce gösterilir.`,

    openLinksTitle: 'Boş bırakılan bağlantılar',
    openLinksHint:
      'Bunları kayıtlarda tek tek ekleyin ya da eksik kayıtları oluşturup dosyayı yeniden aktarın.',
    notFound: 'Bulunamayan',

    changesTitle: 'Değişiklikler',
    changesHint: 'Okundukları haliyle gösteriliyor. Tarihleri ve tutarları kontrol edin.',
    noChanges: 'Hiçbir satır bir şeyi değiştirmiyor.',
    allChanges: 'Bütün değişiklikler',
    outcome: 'Durum',
    outcomes: { created: 'Yeni', updated: 'Güncelleme', unchanged: 'Aynı', failed: 'Hatalı' },
    values: 'Değerler',
    waits: '(onay bekleyecek)',
    previous: 'Önceki',
    next: 'Sonraki',
    range: (first, last, total) => `${first}–${last} / ${total}`,

    errorsTitle: 'Hatalı satırlar',
    errorsHint: 'Bu satırları indirin, indirdiğiniz dosyada düzeltin ve dosyayı olduğu gibi içe aktarın.',
    downloadReport: 'Bu satırları indir',
    problem: 'Sorun',
  },
});
