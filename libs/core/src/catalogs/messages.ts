import { bilingual } from './catalog.js';

export const coreMessages = bilingual({
  'problem.bad_request': ['The request could not be read.', 'İstek okunamadı.'],
  'problem.unauthenticated': ['Sign in to continue.', 'Devam etmek için oturum açın.'],
  'problem.forbidden': ['You do not have permission to do this.', 'Bu işlem için yetkiniz yok.'],
  'problem.agents_only': [
    'This address takes agent tokens only.',
    'Bu adres yalnızca ajan anahtarlarını kabul eder.',
  ],
  'problem.not_for_agents': ['An agent token cannot be used here.', 'Ajan anahtarı burada kullanılamaz.'],
  'problem.not_found': [
    'It does not exist, or you cannot see it.',
    'Böyle bir kayıt yok ya da görme yetkiniz yok.',
  ],
  'problem.conflict': ['This conflicts with what is stored.', 'Bu işlem kayıtlı verilerle çakışıyor.'],
  'problem.version_conflict': [
    'Someone changed this record after you opened it.',
    'Siz açtıktan sonra bu kayıt başkası tarafından değiştirildi.',
  ],
  'problem.in_use': ['Other records still use this one.', 'Bu kayıt başka kayıtlarda kullanılıyor.'],
  'problem.busy': [
    'Someone else is working on the same records. Try again in a moment.',
    'Aynı kayıtlar üzerinde şu anda başka biri çalışıyor. Birazdan yeniden deneyin.',
  ],
  'problem.damaged_value': [
    'The stored value of “{field}” is damaged, and cannot be decrypted. Enter it again, or restore it from a backup.',
    '“{field}” alanındaki kayıtlı değer bozulmuş ve şifresi çözülemiyor. Değeri yeniden girin ya da yedekten geri yükleyin.',
  ],
  'problem.already_done': [
    'This was already done, and was not done again. Its result cannot be shown a second time.',
    'Bu işlem zaten yapılmıştı ve yinelenmedi. Sonucu ikinci kez gösterilemez.',
  ],
  'problem.idempotency_key_reused': [
    'This Idempotency-Key was already used for a different request. Send a new key.',
    'Bu Idempotency-Key daha önce farklı bir istek için kullanıldı. Yeni bir anahtar gönderin.',
  ],
  'problem.idempotency_unavailable': [
    'This server is not set up for Idempotency-Key, so nothing was done.',
    'Bu sunucu Idempotency-Key için kurulmamış, bu yüzden hiçbir işlem yapılmadı.',
  ],
  'problem.too_large': ['The request is too large.', 'İstek çok büyük.'],
  'problem.invalid': ['Some values are not valid.', 'Bazı değerler geçerli değil.'],
  'problem.internal': ['Something went wrong on the server.', 'Sunucuda bir hata oluştu.'],
  'problem.unavailable': [
    'The service is not available just now. Try again shortly.',
    'Hizmet şu anda kullanılamıyor. Birazdan yeniden deneyin.',
  ],

  'invalid.value': ['This value is not valid.', 'Bu değer geçerli değil.'],
  'invalid.required': ['This is required.', 'Bu alan zorunludur.'],
  'invalid.unknown_field': ['There is no such field.', 'Böyle bir alan yok.'],
  'invalid.unknown_parameter': ['There is no such parameter.', 'Böyle bir parametre yok.'],
  'invalid.unknown_operator': [
    'This field cannot be filtered in that way.',
    'Bu alan bu şekilde filtrelenemez.',
  ],
  'invalid.not_sortable': [
    'This field cannot be sorted or grouped.',
    'Bu alana göre sıralama veya gruplama yapılamaz.',
  ],
  'invalid.repeated': ['Give this only once.', 'Bunu yalnızca bir kez verin.'],
  'invalid.cursor': ['This cursor does not belong to this list.', 'Bu imleç bu listeye ait değil.'],
  'invalid.immutable': ['This cannot be changed later.', 'Bu alan sonradan değiştirilemez.'],
  'invalid.computed': [
    'This is worked out from the rows. Change those instead.',
    'Bu değer satırlardan hesaplanır. Satırları değiştirin.',
  ],
  'invalid.not_list': ['Send a list.', 'Bir liste gönderin.'],
  'invalid.taken': ['Another record already has this value.', 'Bu değer başka bir kayıtta kullanılıyor.'],
  'invalid.missing_record': ['No such record was found.', 'Böyle bir kayıt bulunamadı.'],
  'invalid.damaged_value': [
    'The stored value is damaged. Enter it again.',
    'Kayıtlı değer bozulmuş. Yeniden girin.',
  ],
  'invalid.mask_as_value': [
    'This is a mask, not a value. Enter the real value.',
    'Bu bir değer değil, maske. Gerçek değeri girin.',
  ],
  'invalid.masked_overwrite': [
    'Only someone who may reveal this value can change it.',
    'Bu değeri yalnızca görme yetkisi olanlar değiştirebilir.',
  ],
  'invalid.not_object': ['Send a JSON object.', 'Bir JSON nesnesi gönderin.'],
  'invalid.not_text': ['Enter text.', 'Bir metin girin.'],
  'invalid.bad_characters': [
    'This has characters that cannot be stored.',
    'Kaydedilemeyen karakterler içeriyor.',
  ],
  'invalid.not_integer': ['Enter a whole number.', 'Bir tam sayı girin.'],
  'invalid.not_number': ['Enter a number.', 'Bir sayı girin.'],
  'invalid.not_boolean': ['Choose yes or no.', 'Evet ya da hayır seçin.'],
  'invalid.not_date': [
    'Enter a date that exists, such as 2027-03-22.',
    '2027-03-22 gibi geçerli bir tarih girin.',
  ],
  'invalid.not_instant': [
    'Enter a time such as 2027-03-22T09:30:00Z.',
    '2027-03-22T09:30:00Z gibi bir zaman girin.',
  ],
  'invalid.not_money': [
    'Enter an amount and a currency, such as 980.50 EUR.',
    '980,50 EUR gibi bir tutar ve para birimi girin.',
  ],
  'invalid.not_currency': ['This is not a known currency code.', 'Bu, bilinen bir para birimi kodu değil.'],
  'invalid.not_choice': ['Choose one of: {choices}.', 'Şunlardan birini seçin: {choices}.'],
  'invalid.too_precise': ['Use at most {max} decimal places.', 'En fazla {max} ondalık basamak kullanın.'],
  'invalid.too_deep': ['This is nested too deeply.', 'Çok fazla iç içe geçmiş.'],
  'invalid.out_of_range': ['This number is too large.', 'Bu sayı çok büyük.'],
  'invalid.too_short': ['Use at least {min} characters.', 'En az {min} karakter kullanın.'],
  'invalid.too_long': ['Use at most {max} characters.', 'En fazla {max} karakter kullanın.'],
  'invalid.too_small': ['Enter {min} or more.', 'En az {min} girin.'],
  'invalid.too_big': ['Enter {max} or less.', 'En fazla {max} girin.'],
  'invalid.too_few': ['Give at least {min}.', 'En az {min} tane verin.'],
  'invalid.too_many': ['Give at most {max}.', 'En fazla {max} tane verin.'],
  'invalid.not_email': ['Enter an e-mail address.', 'Bir e-posta adresi girin.'],
  'invalid.not_iban': ['Enter a valid IBAN.', 'Geçerli bir IBAN girin.'],
  'invalid.not_url': ['Enter a web address.', 'Bir web adresi girin.'],
  'invalid.not_time_zone': [
    'Enter a time zone such as Europe/Berlin.',
    'Europe/Istanbul gibi bir saat dilimi girin.',
  ],

  'menu.section.work': ['My work', 'İşlerim'],
  'menu.section.records': ['Records', 'Kayıtlar'],
  'menu.section.oversight': ['Oversight', 'Denetim'],
  'menu.section.set_up': ['Set-up', 'Kurulum'],
  'menu.section.admin': ['Administration', 'Yönetim'],
});
