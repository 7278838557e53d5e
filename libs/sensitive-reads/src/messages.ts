import { bilingual } from 'keelson/core';

export const sensitiveReadsMessages = bilingual({
  'problem.reason_required': [
    'Say why you need to open this screen.',
    'Bu ekranı neden açmanız gerektiğini belirtin.',
  ],
  'problem.browser_only': [
    'This screen asks for a reason, so it opens only in the browser.',
    'Bu ekran gerekçe istediği için yalnızca tarayıcıda açılır.',
  ],
  'invalid.unknown_screen': [
    'No screen of this name asks for a reason.',
    'Bu adla gerekçe isteyen bir ekran yok.',
  ],
});
