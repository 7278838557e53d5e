import { bilingual } from 'keelson/core';

/** Edited exports, mapped values, and the review in the command's output. */
export const reviewMessages = bilingual({
  'invalid.conflict': [
    'Someone else has changed this value too since the export. Decide which one to keep.',
    'Dışa aktarmadan sonra bu değeri başka biri de değiştirmiş. Hangisinin kalacağına karar verin.',
  ],
  'invalid.foreign_state': [
    'This cell was not exported with this record, or the app has other fields by now. If columns were sorted apart, the other cells may be mixed up too: export again. To import the row as it stands, empty this cell.',
    'Bu hücre bu kayıtla birlikte dışa aktarılmamış ya da uygulamanın alanları o zamandan beri değişmiş. Sütunlar ayrı ayrı sıralandıysa diğer hücreler de karışmış olabilir: yeniden dışa aktarın. Satırı olduğu gibi aktarmak için bu hücreyi boşaltın.',
  ],
  'invalid.gone_since_export': [
    'This record has been deleted or renamed since the export. To create it again, empty this cell.',
    'Bu kayıt dışa aktarmadan sonra silinmiş ya da adı değişmiş. Yeniden oluşturmak için bu hücreyi boşaltın.',
  ],
  'invalid.not_mappable': [
    'Only the values of a choice or a relation can be mapped.',
    'Yalnızca seçenek ve ilişki alanlarının değerleri eşleştirilebilir.',
  ],
  'import.warning.newer_values_kept': [
    'Others have changed values since this file was exported. Where you left the cell alone, theirs is kept. Cells affected: {count}.',
    'Bu dosya dışa aktarıldıktan sonra başkaları bazı değerleri değiştirmiş. Dokunmadığınız {count} hücrede onların değeri korunuyor.',
  ],
  'import.warning.emptied': [
    'Cells under “{column}” were emptied after the export, in rows {rows} ({count} in all). The stored values stay, unless you let empty cells empty this field.',
    'Dışa aktarmadan sonra “{column}” altında boşaltılan hücreler var: {rows} (toplam {count} satır). Boş hücrelerin bu alanı boşaltmasını seçmezseniz kayıtlı değerler kalır.',
  ],
  'import.summary.skipped': ['Skipped columns: {columns}.', 'Atlanan sütunlar: {columns}.'],
});
