import { bilingual } from 'keelson/core';

/** Why a row fails. None quotes its cell, which may be masked. */
export const rowMessages = bilingual({
  'invalid.error_cell': [
    'The cell shows the error {error}. Correct its formula, or type the value.',
    'Hücrede {error} hatası var. Formülü düzeltin veya değeri yazın.',
  ],
  'invalid.not_calculated': [
    'The formula was saved without its result. Open the file in a spreadsheet and save it again.',
    'Formül, sonucu olmadan kaydedilmiş. Dosyayı bir tablo programında açıp yeniden kaydedin.',
  ],
  'invalid.extra_value': [
    'This value has no heading above it. Check whether a separator in an earlier cell has shifted the row.',
    'Bu değerin üstünde başlık yok. Önceki bir hücredeki ayırıcının satırı kaydırıp kaydırmadığına bakın.',
  ],
  'invalid.digits_lost': [
    'The spreadsheet took this for a number and has cut off its last digits. Format the column as text and type it again.',
    'Tablo programı bunu sayı sanıp son basamaklarını silmiş. Sütunu metin olarak biçimlendirip değeri yeniden yazın.',
  ],
  'invalid.not_a_number': [
    'This is not a number. Enter digits, or leave the cell empty.',
    'Bu bir sayı değil. Rakamla yazın veya hücreyi boş bırakın.',
  ],
  'invalid.other_decimal_mark': [
    'The file is read with “{mark}” as its decimal mark, and this number uses the other.',
    'Dosya, ondalık ayırıcı “{mark}” kabul edilerek okunuyor; bu sayıda ise diğeri kullanılmış.',
  ],
  'invalid.ambiguous_number': [
    'The mark in this number could separate thousands or decimals. Write it without a thousands mark, or choose the decimal mark.',
    'Bu sayıdaki işaret binlik de ondalık da olabilir. Binlik ayırıcı olmadan yazın veya ondalık ayırıcıyı seçin.',
  ],
  'invalid.unknown_currency': [
    'The currency is unknown, or its sign is shared by several. Use a code such as EUR.',
    'Para birimi tanınmıyor ya da simgesi birden çok para birimine ait. TRY gibi bir kod kullanın.',
  ],
  'invalid.too_many_parts': [
    'Line {line} of the cell has too many parts. Write each line as: {parts}',
    'Hücrenin {line}. satırında fazla parça var. Her satırı şöyle yazın: {parts}',
  ],
  'invalid.not_a_boolean': ['Enter yes or no.', 'Evet ya da hayır yazın.'],
  'invalid.not_json': ['This is not valid JSON.', 'Bu geçerli bir JSON değil.'],
  'invalid.not_a_date': [
    'This is not a date. Enter one such as 2027-03-22 or 22 March 2027.',
    'Bu bir tarih değil. 22.03.2027 veya 22 Mart 2027 gibi yazın.',
  ],
  'invalid.no_such_date': ['There is no such day in the calendar.', 'Takvimde böyle bir gün yok.'],
  'invalid.date_as_number': [
    'This is a number, not a date. If it is a spreadsheet’s day number, format the column as dates and save again.',
    'Bu bir tarih değil, sayı. Tablo programının gün numarasıysa sütunu tarih olarak biçimlendirip yeniden kaydedin.',
  ],
  'invalid.not_dmy': [
    'The file’s dates are read day first, and this one is not written that way.',
    'Dosyadaki tarihler gün önce gelecek şekilde okunuyor; bu tarih öyle yazılmamış.',
  ],
  'invalid.not_mdy': [
    'The file’s dates are read month first, and this one is not written that way.',
    'Dosyadaki tarihler ay önce gelecek şekilde okunuyor; bu tarih öyle yazılmamış.',
  ],
  'invalid.not_ymd': [
    'The file’s dates are read year first, and this one is not written that way.',
    'Dosyadaki tarihler yıl önce gelecek şekilde okunuyor; bu tarih öyle yazılmamış.',
  ],
  'invalid.ambiguous_date': [
    'The file has dates with the day first and with the month first, and this could be either. Write it as 2027-03-22.',
    'Dosyada hem gün hem ay önce yazılmış tarihler var; bu ikisi de olabilir. 2027-03-22 biçiminde yazın.',
  ],
  'invalid.date_with_zone': [
    'This is a moment in a time zone, so its day depends on where you are. Enter the date alone.',
    'Bu, saat dilimi içeren bir an; hangi güne düştüğü bulunduğunuz yere göre değişir. Yalnızca tarihi yazın.',
  ],
  'invalid.ambiguous_time': [
    'The clocks in {timeZone} skip or repeat this time. Add its offset, such as +01:00.',
    '{timeZone} saatleri değişirken bu saat atlanıyor ya da tekrarlanıyor. +01:00 gibi bir saat farkı ekleyin.',
  ],

  'invalid.repeated_in_file': ['Row {row} already has this value.', 'Bu değer {row}. satırda da var.'],
  'invalid.similar_key': [
    'A stored record has this value with other leading zeros or capitals. Write it as it is stored, or say whether the two are the same.',
    'Kayıtlı bir değer bundan yalnızca baştaki sıfırlarla veya büyük-küçük harfle ayrılıyor. Kayıtlı olduğu gibi yazın ya da ikisinin aynı olup olmadığını belirtin.',
  ],
  'invalid.similar_in_file': [
    'Row {row} already has this value, apart from leading zeros or capitals. Remove one, or say that the two are different.',
    'Bu değer, baştaki sıfırlar veya büyük-küçük harf dışında {row}. satırda da var. Birini silin ya da ikisinin farklı olduğunu belirtin.',
  ],
  'invalid.undecided_status': [
    'This status does not say whether the row counts. Write “{accept}” to import it, or “{skip}” to leave it out.',
    'Bu durum, satırın geçerli olup olmadığını göstermiyor. Aktarmak için “{accept}”, atlamak için “{skip}” yazın.',
  ],
  'invalid.ambiguous_record': [
    'Several records go by this name. Use something that only one has, such as its number or e-mail address.',
    'Bu adla birden çok kayıt var. Numarası veya e-posta adresi gibi yalnızca birine ait bir bilgi kullanın.',
  ],
  'invalid.related_row_failed': [
    'This points to row {row}, which has an error.',
    'Bu değer, hatalı olan {row}. satırı gösteriyor.',
  ],
  'invalid.not_editable_by_you': ['You may not change this record.', 'Bu kaydı değiştirme yetkiniz yok.'],
  'invalid.outside_scope': [
    'This record would be outside those that you may work with.',
    'Bu kayıt, üzerinde çalışabileceğiniz kayıtların dışında kalırdı.',
  ],
});
