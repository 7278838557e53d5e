import { defineMessages } from '#ui';

export const useInboxMessages = defineMessages('inbox', {
  en: {
    title: 'Inbox',
    description: 'What waits for your decision, longest waiting first, and then your tasks.',
    delegations: 'Delegations',
    forYou: 'Waiting for you',
    open: 'Open the inbox',
    openRest: 'See the rest in the inbox',
    empty: 'Nothing waits for you',
    emptyHint: 'Requests appear here when it is your turn to decide.',
    selectAll: 'Select all',
    select: (title: string) => `Select ${title}`,
    selected: (count: number) => `${count} selected`,
    approve: (count: number) => `Approve ${count}`,
    summary: (done: number, failed: number) =>
      failed === 0 ? `${done} approved` : `${done} approved, ${failed} not. Each card says why.`,
    waiting: (count: number) => `${count} waiting`,
    warning: 'Warning',
    due: (date: string) => `Due ${date}`,
    overdue: (date: string) => `Overdue: ${date}`,
    stranded: 'Nobody can decide these',
    strandedHint:
      'Everyone who may approve them is involved, or can no longer sign in. Have someone else made an approver, or have them withdrawn.',
  },
  tr: {
    title: 'Onay kutusu',
    description: 'Kararınızı bekleyenler; en uzun bekleyen en üstte. Ardından görevleriniz gelir.',
    delegations: 'Vekâletler',
    forYou: 'Sizi bekleyenler',
    open: 'Onay kutusunu aç',
    openRest: 'Kalanları onay kutusunda gör',
    empty: 'Sizi bekleyen bir şey yok',
    emptyHint: 'Karar sırası size geldiğinde talepler burada görünür.',
    selectAll: 'Tümünü seç',
    select: (title: string) => `Seç: ${title}`,
    selected: (count: number) => `${count} seçili`,
    approve: (count: number) => `${count} talebi onayla`,
    summary: (done: number, failed: number) =>
      failed === 0
        ? `${done} talep onaylandı`
        : `${done} talep onaylandı, ${failed} talep onaylanamadı. Nedeni kartlarda yazıyor.`,
    waiting: (count: number) => `${count} bekleyen`,
    warning: 'Uyarı',
    due: (date: string) => `Son gün ${date}`,
    overdue: (date: string) => `Gecikti: ${date}`,
    stranded: 'Bunlara karar verebilecek kimse yok',
    strandedHint:
      'Onaylayabilecek herkes ya konunun tarafı ya da artık giriş yapamıyor. Başka birine onay yetkisi verilmeli veya talep geri çekilmeli.',
  },
});
