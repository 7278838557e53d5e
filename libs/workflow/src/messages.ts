import { bilingual } from 'keelson/core';

export const workflowMessages = bilingual({
  'menu.inbox': ['Inbox', 'Onay kutusu'],
  'eraser.comments': ['Comments and names on approvals', 'Onaylardaki yorumlar ve adlar'],
  'model.Delegation': ['Delegation', 'Vekâlet'],

  'workflow.create': ['Create', 'Oluştur'],
  'workflow.submit': ['Submit', 'Gönder'],
  'workflow.approve': ['Approve', 'Onayla'],
  'workflow.reject': ['Reject', 'Reddet'],
  'workflow.withdraw': ['Withdraw', 'Geri çek'],
  'workflow.cancel': ['Cancel', 'İptal et'],

  'problem.no_such_transition': ['There is no such transition.', 'Böyle bir geçiş yok.'],
  'problem.already_moved': [
    '{by} has already moved this record. It is now “{state}”.',
    '{by} bu kaydın durumunu değiştirdi. Kayıt şu anda “{state}” durumunda.',
  ],
  'problem.already_approved': [
    '{by} has already approved this step. The record waits for the next one.',
    '{by} bu adımı zaten onayladı. Kayıt sonraki adımı bekliyor.',
  ],
  'problem.wrong_state': [
    'This cannot be done while the record is “{state}”.',
    'Kayıt “{state}” durumundayken bu işlem yapılamaz.',
  ],
  'problem.not_now': [
    'The record does not meet the conditions for this.',
    'Kayıt bu işlemin koşullarını karşılamıyor.',
  ],
  'problem.own_record': [
    'You cannot decide on something that you submitted or that is about you.',
    'Kendi gönderdiğiniz ya da sizinle ilgili bir kayıt hakkında karar veremezsiniz.',
  ],
  'problem.same_approver': [
    'You approved an earlier step, so someone else must approve this one.',
    'Önceki bir adımı siz onayladınız; bu adımı başka biri onaylamalı.',
  ],
  'problem.needed_later': [
    'A later step needs you, and each step needs a different person. Someone else must approve this one.',
    'Sonraki bir adımı sizin onaylamanız gerekiyor ve her adımı farklı biri onaylar. Bu adımı başka biri onaylamalı.',
  ],
  'problem.other_step': [
    'The current step is for someone else to decide.',
    'Sıradaki adıma başka biri karar vermeli.',
  ],

  'invalid.no_such_user': ['There is no such user.', 'Böyle bir kullanıcı yok.'],
  'invalid.own_delegate': ['Choose someone else.', 'Başka birini seçin.'],
  'invalid.delegation_not_managed': [
    'You cannot hand over this person’s approvals.',
    'Bu kişinin onaylarını devredemezsiniz.',
  ],
  'invalid.delegate_not_allowed': [
    'This person cannot be the delegate. Choose someone else.',
    'Bu kişi vekil olamaz. Başka birini seçin.',
  ],
  'invalid.delegation_reversed': [
    'The last day cannot be before the first.',
    'Son gün ilk günden önce olamaz.',
  ],
  'invalid.delegation_past': ['This day has passed.', 'Bu tarih geçmişte kaldı.'],
  'invalid.delegation_repeated': [
    'This person is already the delegate on some of these days.',
    'Bu kişi bu günlerin bazılarında zaten vekil.',
  ],
});
