import { bilingual } from 'keelson/core';

export const auditMessages = bilingual({
  'problem.audit_unavailable': [
    'The audit trail cannot be written just now, so nothing was shown or changed. Try again shortly.',
    'Denetim kaydı şu anda yazılamadığı için hiçbir şey gösterilmedi ve değiştirilmedi. Birazdan yeniden deneyin.',
  ],
});
