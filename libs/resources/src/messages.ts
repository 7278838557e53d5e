import { bilingual } from 'keelson/core';

export const resourceMessages = bilingual({
  'problem.not_editable': ['You cannot change this record.', 'Bu kaydı değiştiremezsiniz.'],
  'problem.not_deletable': ['You cannot delete this record.', 'Bu kaydı silemezsiniz.'],
  'problem.action_unavailable': [
    'This cannot be done to this record now.',
    'Bu işlem şu anda bu kayda uygulanamaz.',
  ],
  'problem.out_of_scope': [
    'You cannot save this record, because it would not be yours to edit.',
    'Bu kayıt düzenleme yetkinizin dışında kalacağı için kaydedilemez.',
  ],
  'problem.masked_overwrite': [
    'Only someone who may reveal a masked value can change it.',
    'Maskeli bir değeri yalnızca onu görme yetkisi olanlar değiştirebilir.',
  ],
  'problem.masked_filter': [
    'You cannot choose records by a masked field. Remove that filter first.',
    'Kayıtları maskeli bir alana göre seçemezsiniz. Önce o filtreyi kaldırın.',
  ],
  'problem.bulk_too_large': [
    'A bulk action takes at most {max} records. Narrow the filter.',
    'Toplu işlem en fazla {max} kayıt alır. Filtreyi daraltın.',
  ],
  'problem.export_too_large': [
    'A {format} file holds at most {max} rows. Narrow the filter, or choose another format.',
    'Bir {format} dosyası en fazla {max} satır alır. Filtreyi daraltın ya da başka bir biçim seçin.',
  ],
  'problem.too_many_views': [
    'You can keep at most {max} views of one list.',
    'Bir liste için en fazla {max} görünüm saklayabilirsiniz.',
  ],
  'problem.view_exists': ['You already have a view of this name.', 'Bu adda bir görünümünüz zaten var.'],
  'invalid.ids_or_all': ['Send either "ids" or "all".', 'Ya "ids" ya da "all" gönderin.'],
  'invalid.except_needs_all': ['"except" needs "all".', '"except" yalnızca "all" ile gönderilir.'],
  'invalid.missing_row': [
    'The record has no such row, or the list names it twice.',
    'Kayıtta böyle bir satır yok ya da listede iki kez geçiyor.',
  ],
  'approval.held': [
    'Not applied yet: {labels}. A second person must approve that first. See “{place}”.',
    'Henüz uygulanmadı: {labels}. Önce ikinci bir kişinin onayı gerekiyor. Bkz. “{place}”.',
  ],
  'invalid.not_changeable': ['You cannot change this field.', 'Bu alanı değiştiremezsiniz.'],
  'invalid.save_separately': [
    'This needs an approval of its own. Save it apart from your other changes.',
    'Bunun için ayrı bir onay gerekiyor. Diğer değişikliklerinizden ayrı kaydedin.',
  ],
  'invalid.needs_fresh_sign_in': [
    'Changing this needs a fresh sign-in. Change it in the record’s form.',
    'Bunu değiştirmek için yeniden oturum açmanız gerekir. Kaydın formundan değiştirin.',
  ],
  'invalid.not_writable': [
    'There is no such field, or it cannot be changed.',
    'Böyle bir alan yok ya da değiştirilemez.',
  ],
  'problem.pdf_font_missing': [
    'The PDF has no font for “{character}”, in the column “{column}”. Export to Excel or CSV, leave the column out, or ask your administrator to add a font.',
    'PDF’te “{column}” sütunundaki “{character}” karakteri için yazı tipi yok. Excel ya da CSV olarak dışa aktarın, sütunu çıkarın ya da yöneticinizden yazı tipi eklemesini isteyin.',
  ],
  'export.state': ['Export state (keep this column)', 'Dışa aktarma durumu (bu sütunu silmeyin)'],
  'export.yes': ['Yes', 'Evet'],
  'export.no': ['No', 'Hayır'],
  'eraser.saved_views': ['Saved views', 'Kayıtlı görünümler'],
});
