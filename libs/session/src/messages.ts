import { bilingual } from 'keelson/core';

export const sessionMessages = bilingual({
  'problem.reauth_required': [
    'Sign in again in the browser to confirm that it is you.',
    'Kimliğinizi doğrulamak için tarayıcıda yeniden oturum açın.',
  ],
  'problem.cross_site': [
    'This request came from another site, so it was refused.',
    'Bu istek başka bir siteden geldiği için reddedildi.',
  ],
  'problem.sign_in_refused': [
    'There is no such user, or they may no longer sign in.',
    'Böyle bir kullanıcı yok ya da artık oturum açamıyor.',
  ],
  'problem.provider_unavailable': [
    'The identity provider cannot be reached. Try again shortly.',
    'Kimlik sağlayıcısına ulaşılamıyor. Birazdan yeniden deneyin.',
  ],
  'problem.too_many_tokens': [
    'You already have {max} tokens. Revoke one first.',
    'Zaten {max} anahtarınız var. Önce birini iptal edin.',
  ],
  'audit.action.sign-in': ['Sign-in', 'Oturum açma'],
  'audit.action.sign-out': ['Sign-out', 'Oturumu kapatma'],
  'audit.action.end-session': ['Ended another session', 'Başka bir oturumu sonlandırma'],
  'audit.action.create-token': ['Made a token', 'Anahtar oluşturma'],
  'audit.action.revoke-token': ['Revoked a token', 'Anahtar iptali'],
  'invalid.token_expiry': [
    'Choose a time in the future, at most {days} days from now.',
    'Bugünden en fazla {days} gün sonrası için, gelecekte bir zaman seçin.',
  ],
});
