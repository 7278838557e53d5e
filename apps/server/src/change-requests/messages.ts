import { bilingual } from 'keelson/core';

export const changeRequestMessages = bilingual({
  'resource.change-requests': ['Change requests', 'Değişiklik talepleri'],
  'menu.my_profile': ['My profile', 'Profilim'],
  'model.ChangeRequest': ['Change request', 'Değişiklik talebi'],
  'field.ChangeRequest.employee': ['Employee', 'Çalışan'],
  'field.ChangeRequest.summary': ['Change', 'Değişiklik'],
  'field.ChangeRequest.effectiveOn': ['From', 'Geçerlilik tarihi'],
  'field.ChangeRequest.reason': ['Why it needs approval', 'Onay nedeni'],
  'field.ChangeRequest.state': ['Status', 'Durum'],
  'field.ChangeRequest.requestedBy': ['Requested by', 'Talep eden'],
  'field.ChangeRequest.requestedAt': ['Requested on', 'Talep tarihi'],
  'field.ChangeRequest.salary': ['New salary', 'Yeni maaş'],
  'field.ChangeRequest.birthDate': ['New date of birth', 'Yeni doğum tarihi'],
  'field.ChangeRequest.iban': ['New IBAN', 'Yeni IBAN'],
  'field.ChangeRequest.nationalId': ['New national ID', 'Yeni kimlik numarası'],
  'field.ChangeRequest.privateEmail': ['New private e-mail', 'Yeni kişisel e-posta'],

  'choice.ChangeRequest.reason.own_terms': [
    'It changes the requester’s own terms.',
    'Talep edenin kendi koşullarını değiştiriyor.',
  ],
  'choice.ChangeRequest.reason.own_sign_in': [
    'It links the requester’s sign-in to this employee.',
    'Talep edenin kullanıcısını bu çalışana bağlıyor.',
  ],
  'choice.ChangeRequest.reason.work_email': [
    'The work e-mail decides who signs in as this person, and who gets their mail.',
    'İş e-postası, bu kişi olarak kimin giriş yapacağını ve iletilerini kimin alacağını belirler.',
  ],
  'choice.ChangeRequest.reason.manager': [
    'The new manager can edit employees, and would see and decide this person’s leave.',
    'Yeni yönetici çalışan kayıtlarını düzenleyebiliyor; bu kişinin izinlerini de görüp onaylayacak.',
  ],
  'choice.ChangeRequest.reason.end_date': [
    'The end date decides when an admin, a clerk or someone in HR can no longer sign in.',
    'Çıkış tarihi, bir sistem yöneticisinin, özlük memurunun veya İK çalışanının girişinin ne zaman kapanacağını belirler.',
  ],
  'choice.ChangeRequest.reason.own_details': [
    'It changes the requester’s own personal or bank details.',
    'Talep edenin kendi kişisel ya da banka bilgilerini değiştiriyor.',
  ],
  'choice.ChangeRequest.reason.proposal': [
    'It is proposed for someone else, and HR decides.',
    'Başka biri için önerildi; kararı İK verir.',
  ],
  'choice.ChangeRequest.state.draft': ['Draft', 'Taslak'],
  'choice.ChangeRequest.state.submitted': ['Submitted', 'Gönderildi'],
  'choice.ChangeRequest.state.approved': ['Approved', 'Onaylandı'],
  'choice.ChangeRequest.state.rejected': ['Rejected', 'Reddedildi'],
  'choice.ChangeRequest.state.withdrawn': ['Withdrawn', 'Geri çekildi'],
  'choice.ChangeRequest.state.discarded': ['Discarded', 'Vazgeçildi'],
  'workflow.ChangeRequest.submit': ['Submit', 'Gönder'],
  'workflow.ChangeRequest.approve': ['Approve', 'Onayla'],
  'workflow.ChangeRequest.reject': ['Reject', 'Reddet'],
  'workflow.ChangeRequest.withdraw': ['Withdraw', 'Geri çek'],

  'change_request.held': [
    'Not applied yet. This concerns your own leave, so a second person must approve it. See “Change requests”.',
    'Henüz uygulanmadı. Kendi izninizi ilgilendirdiği için ikinci bir kişinin onayı gerekiyor. Bkz. “Değişiklik talepleri”.',
  ],
  'change_request.held_fields': [
    'Not applied yet: {labels}. A second person must approve that first. See “Change requests”.',
    'Henüz uygulanmadı: {labels}. Önce ikinci bir kişinin onayı gerekiyor. Bkz. “Değişiklik talepleri”.',
  ],
  'change_request.held_delete': [
    'Not deleted yet. This concerns your own leave, so a second person must approve it. See “Change requests”.',
    'Henüz silinmedi. Kendi izninizi ilgilendirdiği için ikinci bir kişinin onayı gerekiyor. Bkz. “Değişiklik talepleri”.',
  ],
  'change_request.create': ['{model}: new', '{model}: yeni'],
  'change_request.update': ['{model}: change “{label}”', '{model}: “{label}” değiştirilecek'],
  'change_request.delete': ['{model}: delete “{label}”', '{model}: “{label}” silinecek'],
  'change_request.empty': ['(empty)', '(boş)'],
  'change_request.true': ['yes', 'evet'],
  'change_request.false': ['no', 'hayır'],
  'change_request.open_to_reveal': [
    'Open the request to reveal the new value.',
    'Yeni değeri görmek için talebi açın.',
  ],
  'change_request.mail.iban_requested': [
    'A new IBAN was requested for your pay',
    'Maaşınız için yeni bir IBAN talep edildi',
  ],
  'change_request.mail.iban_requested.text': [
    'Someone asked for your pay to go to the account {mask}. HR has yet to approve that. If you did not ask for it, tell HR at once.',
    'Maaşınızın {mask} hesabına yatırılması talep edildi. Talep İK onayı bekliyor. Bunu siz istemediyseniz hemen İK’ya bildirin.',
  ],
  'change_request.mail.iban_changed': ['Your IBAN was changed', 'IBAN’ınız değiştirildi'],
  'change_request.mail.iban_changed.text': [
    'Your pay now goes to the account {mask}. If you did not ask for that, tell HR at once.',
    'Maaşınız artık {mask} hesabına yatırılacak. Bunu siz istemediyseniz hemen İK’ya bildirin.',
  ],
  'change_request.mail.approved': ['Your change request was approved', 'Değişiklik talebiniz onaylandı'],
  'change_request.mail.approved.text': ['The change has been saved.', 'Değişiklik kaydedildi.'],
  'change_request.mail.rejected': ['Your change request was rejected', 'Değişiklik talebiniz reddedildi'],
  'change_request.mail.rejected.text': ['Open the request to read why.', 'Nedenini okumak için talebi açın.'],
  'invalid.not_proposable': [
    'You cannot ask for a change to this field. Talk to HR.',
    'Bu alan için değişiklik talep edemezsiniz. İK ile görüşün.',
  ],
  'invalid.nothing_changes': ['Enter at least one new value.', 'En az bir yeni değer girin.'],
  'invalid.not_dated': [
    'Only terms, such as a salary or a job title, have a first day. This change counts from its approval.',
    'Yalnızca maaş ya da unvan gibi koşulların başlangıç günü olur. Bu değişiklik onaylandığında geçerli olur.',
  ],
  'problem.change_outdated': [
    'The record that this would change no longer exists. Reject the request.',
    'Değiştirilecek kayıt artık yok. Talebi reddedin.',
  ],
});
