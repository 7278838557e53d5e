import { bilingual } from 'keelson/core';

/** Warnings, the error report and the command's output. */
export const resultMessages = bilingual({
  'import.warning.held': ['Row {row}: {message}', 'Satır {row}: {message}'],
  'import.warning.encoding': [
    'The file is not Unicode, so it was read as {encoding}. Check that accented letters look right.',
    'Dosya Unicode olmadığı için {encoding} olarak okundu. Türkçe harflerin doğru göründüğünü kontrol edin.',
  ],
  'import.warning.title_rows': [
    'The headings are in row {row}. The rows above it were skipped.',
    'Başlıklar {row}. satırda. Üstündeki satırlar atlandı.',
  ],
  'import.warning.repeated_headers': [
    'Rows that repeat the headings were skipped: {count}.',
    'Başlıkları tekrarlayan {count} satır atlandı.',
  ],
  'import.warning.totals_row': [
    'Row {row} holds the totals of the rows above it, and was skipped.',
    '{row}. satır, üstündeki satırların toplamı olduğu için atlandı.',
  ],
  'import.warning.long_rows': [
    'Some rows have more separators than the header, so a separator inside a cell may have shifted their values. Check rows {rows} ({count} in all).',
    'Bazı satırlarda başlıktakinden fazla ayırıcı var; hücre içindeki bir ayırıcı değerleri kaydırmış olabilir. Şu satırları kontrol edin: {rows} (toplam {count}).',
  ],
  'import.warning.half_converted_dates': [
    'Dates up to the 12th are date cells, and later ones are text. A spreadsheet does this when it swaps day and month. Compare the date cells with the original.',
    'Ayın 12’sine kadar olan tarihler tarih hücresi, sonrakiler ise metin. Tablo programı günle ayı karıştırdığında böyle olur. Tarih hücrelerini asıl kaynakla karşılaştırın.',
  ],
  'import.warning.no_rows': [
    'The file has headings, but no rows under them.',
    'Dosyada başlıklar var, ancak altında satır yok.',
  ],
  'import.warning.date_order': ['Dates were read {choice}, {reason}.', '{reason} tarihler {choice} okundu.'],
  'import.warning.decimal_mark': [
    'Numbers were read {choice}, {reason}.',
    '{reason} sayılar {choice} okundu.',
  ],
  'import.warning.short_years': [
    'Years with two digits were read as {first} to {last}.',
    'İki basamaklı yıllar {first}–{last} aralığında okundu.',
  ],
  'import.warning.points_dropped': [
    'Every value under “{column}” ends in .0, as when a program takes ids for numbers. The ending was dropped.',
    '“{column}” altındaki bütün değerler .0 ile bitiyor; bir program bunları sayı sanmış olmalı. Sondaki .0 silindi.',
  ],
  'import.warning.masked_value_kept': [
    'You cannot reveal “{column}”, so the stored value was kept wherever there is one. Rows affected: {count}.',
    '“{column}” alanını görme yetkiniz olmadığı için {count} satırda kayıtlı değer korundu.',
  ],
  'import.warning.null_words': [
    'NULL under “{column}” was read as an empty cell, as database exports mean it. Rows affected: {count}.',
    '“{column}” altındaki NULL değerleri, veritabanı çıktılarındaki anlamıyla boş hücre sayıldı ({count} satır).',
  ],
  'import.warning.currency_assumed': [
    'New amounts under “{column}” that name no currency were read as {currency}. For another, add its code to the heading, in brackets. Rows affected: {count}.',
    '“{column}” altında para birimi yazılmamış yeni tutarlar {currency} olarak okundu ({count} satır). Başka bir birim için kodunu başlığa parantez içinde ekleyin.',
  ],
  'import.warning.unmatched': [
    'Not found under “{column}”: {names}. Rows that fail for this: {count}. They can be imported without the link.',
    '“{column}” altında bulunamayanlar: {names}. Bu yüzden {count} satır hatalı. Bu satırlar bağlantı olmadan da aktarılabilir.',
  ],
  'import.warning.unmatched_with_dependents': [
    'Not found under “{column}”: {names}. Rows that fail for this: {count}, and {dependents} more that depend on them. They can be imported without the link.',
    '“{column}” altında bulunamayanlar: {names}. Bu yüzden {count} satır ve bunlara bağlı {dependents} satır daha hatalı. Bu satırlar bağlantı olmadan da aktarılabilir.',
  ],
  'import.warning.links_left_open': [
    'Not found under “{column}”: {names}. Rows that are imported without this link: {count}.',
    '“{column}” altında bulunamayanlar: {names}. {count} satır bu bağlantı olmadan aktarılıyor.',
  ],
  'import.warning.status_skipped': [
    'Rows that do not count according to “{column}” were left out: {rows} ({count} in all). They change nothing that is already stored.',
    '“{column}” sütununa göre geçerli olmayan satırlar atlandı: {rows} (toplam {count}). Bu satırlar mevcut kayıtları değiştirmez.',
  ],
  'import.warning.recounted': [
    '“{column}” is worked out here, and differs from the file’s number. Check rows {rows} ({count} in all).',
    '“{column}” burada hesaplanır ve dosyadaki sayıdan farklı çıktı. Şu satırları kontrol edin: {rows} (toplam {count}).',
  ],

  'import.choice.day_first': ['day first (04/03/2020 is 4 March)', 'gün önce (04/03/2020 = 4 Mart)'],
  'import.choice.month_first': ['month first (04/03/2020 is April 3)', 'ay önce (04/03/2020 = 3 Nisan)'],
  'import.choice.year_first': ['year first (20/03/04 is 4 March 2020)', 'yıl önce (20/03/04 = 4 Mart 2020)'],
  'import.choice.decimal_point': [
    'with a decimal point (1,500 is fifteen hundred)',
    'ondalık ayırıcı nokta olarak (1,500 = bin beş yüz)',
  ],
  'import.choice.decimal_comma': [
    'with a decimal comma (1.500 is fifteen hundred)',
    'ondalık ayırıcı virgül olarak (1.500 = bin beş yüz)',
  ],
  'import.because.option': ['as you chose', 'Seçiminize göre'],
  'import.because.file': ['as the rest of the file shows', 'Dosyanın geri kalanına bakılarak'],
  'import.because.locale': [
    'as is usual in your language, because the file does not show it',
    'Dosyadan anlaşılmadığı için dil ayarınıza göre',
  ],
  'import.because.dots': ['as is usual for dates with dots', 'Noktalı tarihlerde alışıldığı gibi'],
  'import.because.mixed': [
    'as is usual in your language, because the file has both kinds',
    'Dosyada iki yazım da bulunduğu için dil ayarınıza göre',
  ],
  'import.because.unclear': [
    'as is usual in your language, but several look like thousands and were refused. Choose the decimal mark',
    'Binlik gibi görünenler reddedildi; ondalık ayırıcıyı seçin. Dil ayarınıza göre diğer',
  ],

  'import.report.messages': ['Import errors', 'İçe aktarma hataları'],
  'import.report.row': ['Row {row}:', '{row}. satır:'],

  'import.phase.reading': ['Reading', 'Okunuyor'],
  'import.phase.checking': ['Checking', 'Denetleniyor'],
  'import.phase.saving': ['Saving', 'Kaydediliyor'],
  'import.summary.done': [
    '{created} created, {updated} updated, {unchanged} unchanged, {failed} failed.',
    '{created} eklendi, {updated} güncellendi, {unchanged} değişmedi, {failed} hatalı.',
  ],
  'import.summary.dry_run': [
    'Nothing was saved. An import would give: {created} created, {updated} updated, {unchanged} unchanged, {failed} failed.',
    'Hiçbir şey kaydedilmedi. Aktarılırsa {created} eklenir, {updated} güncellenir, {unchanged} değişmez, {failed} hatalı olur.',
  ],
  'import.summary.open_link': [
    'Row {row}: {column}: not linked to “{value}”.',
    '{row}. satır: {column}: “{value}” ile bağlantı kurulmadı.',
  ],
  'import.summary.withheld': [
    'Valid rows held back by allOrNothing: {withheld}.',
    'allOrNothing nedeniyle {withheld} geçerli satır bekletildi.',
  ],
});
