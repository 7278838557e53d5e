import { bilingual } from 'keelson/core';

export const customFieldMessages = bilingual({
  'resource.custom-fields': ['Custom fields', 'Özel alanlar'],
  'model.CustomField': ['Custom field', 'Özel alan'],
  'section.custom': ['More fields', 'Diğer alanlar'],
  'custom.reveals_added': ['Whoever may reveal custom fields', 'Özel alanları görebilenler'],
  'custom.reveals_like': ['Whoever may reveal “{field}”', '“{field}” alanını görebilenler'],

  'field.CustomField.resource': ['Records', 'Kayıtlar'],
  'field.CustomField.model': ['Type of record', 'Kayıt türü'],
  'field.CustomField.label': ['Label', 'Etiket'],
  'field.CustomField.name': ['Name in the API', 'API’deki adı'],
  'field.CustomField.type': ['Type', 'Tür'],
  'field.CustomField.choices': ['Choices', 'Seçenekler'],
  'field.CustomField.required': ['Required', 'Zorunlu'],
  'field.CustomField.personal': ['Personal data', 'Kişisel veri'],
  'field.CustomField.mask': ['Mask', 'Maske'],
  'field.CustomField.permission': ['Who may reveal it', 'Kimler görebilir'],
  'field.CustomField.archived': ['Archived', 'Arşivlendi'],
  'hint.CustomField.name': ['It cannot be changed later.', 'Sonradan değiştirilemez.'],
  'hint.CustomField.choices': ['Press Enter after each.', 'Her birinden sonra Enter’a basın.'],
  'hint.CustomField.personal': [
    'It is listed in the inventory, and emptied when a person is erased.',
    'Envanterde listelenir ve kişi silindiğinde boşaltılır.',
  ],
  'hint.CustomField.mask': [
    'Without one, everyone who can open the record reads the value. Masking also hides its past values for good.',
    'Maske yoksa kaydı açabilen herkes değeri okur. Maskeleme, geçmiş değerleri de kalıcı olarak gizler.',
  ],
  'hint.CustomField.archived': [
    'It leaves forms, lists and files. Its values are kept.',
    'Formlardan, listelerden ve dosyalardan kalkar. Değerleri saklanır.',
  ],
  'choice.CustomField.type.text': ['Text', 'Metin'],
  'choice.CustomField.type.longText': ['Long text', 'Uzun metin'],
  'choice.CustomField.type.number': ['Number', 'Sayı'],
  'choice.CustomField.type.money': ['Money', 'Para'],
  'choice.CustomField.type.date': ['Date', 'Tarih'],
  'choice.CustomField.type.boolean': ['Yes or no', 'Evet veya hayır'],
  'choice.CustomField.type.choice': ['Choice', 'Seçim'],
  'choice.CustomField.mask.full': ['Hidden whole', 'Tamamı gizli'],
  'choice.CustomField.mask.last4': ['Last four characters shown', 'Son dört karakter görünür'],
  'choice.CustomField.mask.email': ['First letter and domain shown', 'İlk harf ve alan adı görünür'],

  'problem.too_many_fields': [
    'These records already have {max} custom fields. Archive one first.',
    'Bu kayıtların zaten {max} özel alanı var. Önce birini arşivleyin.',
  ],
  'problem.masked_field_change': [
    'This field holds masked values. Only someone who may reveal them can make this change.',
    'Bu alanda maskeli değerler var. Bu değişikliği yalnızca onları görebilen biri yapabilir.',
  ],
  'invalid.field_name': [
    'Start with a small letter, and use up to 40 letters from a to z, digits or underscores.',
    'Küçük harfle başlayın; en çok 40 tane a–z harfi, rakam veya alt çizgi kullanın.',
  ],
  'invalid.name_archived': [
    'An archived field has this name. Bring it back, or choose another name.',
    'Arşivlenmiş bir alan bu adı taşıyor. Onu geri getirin veya başka bir ad seçin.',
  ],
  'invalid.label_taken': [
    'These records already have such a field.',
    'Bu kayıtlarda böyle bir alan zaten var.',
  ],
  'invalid.choice_list': [
    'Each choice must differ from the others, and be one line of up to {max} characters.',
    'Her seçenek diğerlerinden farklı ve en çok {max} karakterlik tek satır olmalı.',
  ],
  'invalid.mask_needs_text': ['Only a text can be shown in part.', 'Yalnızca metin kısmen gösterilebilir.'],
  'invalid.permission_unused': ['Choose a mask too.', 'Bir maske de seçin.'],
  'invalid.unknown_permission': ['There is no such permission.', 'Böyle bir izin yok.'],
  'invalid.values_do_not_fit': [
    'Records with a value that would not fit: {count}. Correct them first.',
    'Değeri uymayacak kayıt sayısı: {count}. Önce onları düzeltin.',
  ],
});
