import { defineMessages } from '#ui';

export const useMessages = defineMessages('self-service', {
  en: {
    profile: 'My profile',
    profileHint:
      'Change your phone, address and emergency contact yourself. A new name or IBAN goes to HR first.',
    edit: 'Change my details',
    waiting: 'Waiting for approval',
    propose: 'Propose a raise or title',
    proposeHint: (name: string) =>
      `Fill in what should change. HR decides. ${name} cannot open the proposal, but can see who has looked at it.`,
    from: 'From',
    sendToHr: 'Send to HR',
    proposed: 'Sent to HR',
  },
  tr: {
    profile: 'Profilim',
    profileHint:
      'Telefonunuzu, adresinizi ve acil durum kişinizi kendiniz değiştirin. Yeni ad ya da IBAN önce İK’ya gider.',
    edit: 'Bilgilerimi değiştir',
    waiting: 'Onay bekliyor',
    propose: 'Zam ya da unvan öner',
    proposeHint: (name) =>
      `Değişmesi gerekeni doldurun. Kararı İK verir. ${name} öneriyi açamaz, ancak ona kimin baktığını görebilir.`,
    from: 'Geçerlilik tarihi',
    sendToHr: 'İK’ya gönder',
    proposed: 'İK’ya gönderildi',
  },
});
